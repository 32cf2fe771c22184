// SPDX-License-Identifier: GPL-2.0
/* A small Zstandard encoder. Identifiers follow the terms of RFC 8878. */
#include <string.h>

#include "tools/common/zstd_frame.h"

#define MAGIC			0xfd2fb528
#define SINGLE_SEGMENT_SIZE_32	0xa0
#define BLOCK_HEADER_SIZE	3
#define LAST_BLOCK		1
#define RAW_BLOCK		(0 << 1)
#define COMPRESSED_BLOCK	(2 << 1)
#define RAW_LITERALS_SIZE_20	(3 << 2)
#define PREDEFINED_MODES	0
/* Offsets are stored plus 3, because the values 1 to 3 mean "repeat an earlier offset". */
#define OFFSET_BIAS		3

#define MAX_SYMBOLS		53
#define MAX_STATES		64
#define MIN_MATCH		5
#define HASH_BITS		11
#define WORD			sizeof(uint64_t)

/* The fields of a sequence, in the order in which their extra bits are written. */
enum field { LITERALS_LENGTH, MATCH_LENGTH, OFFSET, FIELDS };

struct code {
	unsigned int accuracy, first_value;
	/* One digit (0-9, a-z) for each symbol. A probability of 0 is the RFC's "less than 1". */
	const char *probabilities, *extra_bits;
};

static const struct code codes[FIELDS] = {
	[LITERALS_LENGTH] = { 6, 0, "432222222222211122222222232111110000",
				    "00000000000000001111223346789abcdefg" },
	[MATCH_LENGTH] = { 6, 3, "14322222211111111111111111111111111111111111110000000",
				 "0000000000000000000000000000000011112233445789abcdefg" },
	[OFFSET] = { 5, 1, "11111122211111111111111100000",
			   "0123456789abcdefghijklmnopqrs" },
};

/*
 * The inverse of the decoder's FSE table: for a symbol and the state that must follow it, the
 * state that decodes to that symbol.
 */
static struct table {
	uint8_t state_before[MAX_SYMBOLS][MAX_STATES];
	uint8_t bits[MAX_STATES];
} tables[FIELDS];

static struct {
	uint16_t sequences[ZSTD_FRAME_MAX_INPUT / MIN_MATCH][FIELDS];
	size_t count;
} block;

/* A bit writer. When it is full it only counts, so callers check for overflow once, at the end. */
struct writer {
	uint8_t *start;
	size_t size, used;
	uint64_t pending;
	unsigned int pending_bits;
};

static void put_bits(struct writer *writer, uint32_t value, unsigned int bits)
{
	writer->pending |= (value & ((1ULL << bits) - 1)) << writer->pending_bits;
	for (writer->pending_bits += bits; writer->pending_bits >= 8; writer->pending_bits -= 8) {
		if (writer->used < writer->size)
			writer->start[writer->used] = writer->pending;
		writer->used++;
		writer->pending >>= 8;
	}
}

static unsigned int digit(char c)
{
	return c <= '9' ? c - '0' : c - 'a' + 10;
}

static void spread_symbols(const struct code *code, uint8_t symbols[MAX_STATES])
{
	unsigned int size = 1U << code->accuracy, unused = size, state = 0;

	for (unsigned int symbol = 0; code->probabilities[symbol]; symbol++)
		if (!digit(code->probabilities[symbol]))
			symbols[--unused] = symbol;
	for (unsigned int symbol = 0; code->probabilities[symbol]; symbol++) {
		for (unsigned int i = 0; i < digit(code->probabilities[symbol]); i++) {
			symbols[state] = symbol;
			do {
				state = (state + size / 2 + size / 8 + 3) % size;
			} while (state >= unused);
		}
	}
}

static void build_table(const struct code *code, struct table *table)
{
	uint8_t symbols[MAX_STATES] = { }, seen[MAX_SYMBOLS] = { };
	unsigned int size = 1U << code->accuracy;

	spread_symbols(code, symbols);
	for (unsigned int state = 0; state < size; state++) {
		unsigned int symbol = symbols[state], probability = digit(code->probabilities[symbol]);
		unsigned int next = (probability ? probability : 1) + seen[symbol]++;
		unsigned int bits = code->accuracy - (31 - __builtin_clz(next));

		table->bits[state] = bits;
		memset(&table->state_before[symbol][(next << bits) - size], (int)state, 1U << bits);
	}
}

/* Returns the symbol that encodes *@value, and replaces *@value with its extra bits. */
static unsigned int split_value(const struct code *code, unsigned int *value)
{
	unsigned int symbol = 0;

	for (*value -= code->first_value; *value >> digit(code->extra_bits[symbol]); symbol++)
		*value -= 1U << digit(code->extra_bits[symbol]);
	return symbol;
}

/* Decoders read this bit stream backwards, so write the last sequence first. */
static void put_sequences(struct writer *writer)
{
	static const enum field start_order[] = { MATCH_LENGTH, OFFSET, LITERALS_LENGTH };
	unsigned int states[FIELDS] = { }, symbols[FIELDS], extras[FIELDS];

	for (size_t i = block.count; i--;) {
		for (int field = FIELDS; field--;) {
			unsigned int next = states[field];

			extras[field] = block.sequences[i][field];
			symbols[field] = split_value(&codes[field], &extras[field]);
			states[field] = tables[field].state_before[symbols[field]][next];
			/* Baselines are aligned, so the low bits of the next state suffice. */
			if (i + 1 < block.count)
				put_bits(writer, next, tables[field].bits[states[field]]);
		}
		for (int field = 0; field < FIELDS; field++)
			put_bits(writer, extras[field], digit(codes[field].extra_bits[symbols[field]]));
	}
	for (int i = 0; i < FIELDS; i++)
		put_bits(writer, states[start_order[i]], codes[start_order[i]].accuracy);
	put_bits(writer, 1, 8 - writer->pending_bits);
}

static size_t match_length(const uint8_t *input, size_t size, size_t at, size_t offset)
{
	size_t end = at;

	while (offset && offset <= at && end < size && input[end] == input[end - offset])
		end++;
	return end - at;
}

/*
 * Finds matches. Only two offsets are tried: the one that matched last, which is usually the
 * size of a record, and the distance to the last equal 64-bit word.
 */
static void find_sequences(const uint8_t *input, size_t size)
{
	uint16_t last_seen[1 << HASH_BITS] = { };
	size_t covered = 0, offset = 0;

	block.count = 0;
	for (size_t at = 0; at + WORD <= size; at++) {
		size_t length = at < covered ? 0 : match_length(input, size, at, offset);

		if (at % WORD == 0) {
			uint16_t *seen;
			uint64_t word;
			size_t other;

			memcpy(&word, input + at, WORD);
			seen = &last_seen[word * 0x9e3779b97f4a7c15ULL >> (64 - HASH_BITS)];
			other = at < covered ? 0 : match_length(input, size, at, at - *seen);
			if (other > length && other >= MIN_MATCH) {
				length = other;
				offset = at - *seen;
			}
			*seen = at;
		}
		if (length < MIN_MATCH)
			continue;
		block.sequences[block.count][LITERALS_LENGTH] = at - covered;
		block.sequences[block.count][MATCH_LENGTH] = length;
		block.sequences[block.count++][OFFSET] = offset + OFFSET_BIAS;
		covered = at + length;
	}
}

static void put_bytes(struct writer *writer, const uint8_t *bytes, size_t count)
{
	while (count--)
		put_bits(writer, *bytes++, 8);
}

static void put_compressed_block(struct writer *writer, const uint8_t *input, size_t size)
{
	size_t literals = size, at = 0;

	for (size_t i = 0; i < block.count; i++)
		literals -= block.sequences[i][MATCH_LENGTH];
	put_bits(writer, RAW_LITERALS_SIZE_20 | literals << 4, 24);
	for (size_t i = 0; i < block.count; i++) {
		put_bytes(writer, input + at, block.sequences[i][LITERALS_LENGTH]);
		at += block.sequences[i][LITERALS_LENGTH] + block.sequences[i][MATCH_LENGTH];
	}
	put_bytes(writer, input + at, size - at);
	put_bits(writer, 0x80 | block.count >> 8, 8);
	put_bits(writer, block.count, 8);
	put_bits(writer, PREDEFINED_MODES, 8);
	put_sequences(writer);
}

size_t zstd_frame_encode(uint8_t *frame, const uint8_t *input, size_t size)
{
	struct writer whole = { .start = frame, .size = size + ZSTD_FRAME_OVERHEAD }, body;

	for (int field = 0; field < FIELDS && !tables[OFFSET].bits[0]; field++)
		build_table(&codes[field], &tables[field]);
	put_bits(&whole, MAGIC, 32);
	put_bits(&whole, SINGLE_SEGMENT_SIZE_32, 8);
	put_bits(&whole, size, 32);

	body = (struct writer){ .start = frame + whole.used + BLOCK_HEADER_SIZE, .size = size };
	find_sequences(input, size);
	put_compressed_block(&body, input, size);
	if (block.count && body.used < size) {
		put_bits(&whole, COMPRESSED_BLOCK | body.used << 3, 24);
		whole.used += body.used;
	} else {
		put_bits(&whole, RAW_BLOCK | size << 3, 24);
		put_bytes(&whole, input, size);
	}
	/*
	 * Pad to 8 bytes with empty blocks. Padding cannot go into a second frame, which perf
	 * mishandles.
	 */
	while ((whole.used + BLOCK_HEADER_SIZE) % WORD)
		put_bits(&whole, RAW_BLOCK, 24);
	put_bits(&whole, RAW_BLOCK | LAST_BLOCK, 24);
	return whole.used;
}

bool zstd_frame_looks_whole(const uint8_t *frame, size_t size)
{
	static const uint8_t sector[512];

	return size >= BLOCK_HEADER_SIZE && frame[size - BLOCK_HEADER_SIZE] == LAST_BLOCK &&
	       !memmem(frame, size, sector, sizeof(sector));
}
