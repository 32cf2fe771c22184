// SPDX-License-Identifier: GPL-2.0
/* A small Zstandard encoder. Identifiers follow the terms of RFC 8878. */
#include <string.h>

#include "tools/common/zstd_format.h"
#include "tools/common/zstd_frame.h"

/* From this value on, each symbol covers one power of two. */
#define SMALL_VALUES		128
#define HASH_BITS		12
/* How many earlier places with the same hash are tried for a match. */
#define CANDIDATES		2
#define WORD			sizeof(uint64_t)
#define MAX_WORDS		(ZSTD_FRAME_MAX_INPUT / WORD)
/* About what an offset costs, in bytes, beyond repeating the last one. */
#define NEW_OFFSET_COST		2

/*
 * The inverse of the decoder's FSE table: for a symbol and the state that must follow it, the
 * state that decodes to that symbol.
 */
static struct table {
	uint8_t state_before[MAX_SYMBOLS][MAX_STATES];
	uint8_t bits[MAX_STATES];
	uint8_t symbol_of[SMALL_VALUES], extra_bits[MAX_SYMBOLS];
} tables[FIELDS];

static struct {
	uint32_t sequences[MAX_WORDS][FIELDS];
	size_t count;
	/* Lists of the words with one hash, the latest first. Each is a word's index plus 1. */
	uint16_t latest[1 << HASH_BITS], earlier[MAX_WORDS];
} block;

/* A bit writer. When it is full it only counts, so callers check for overflow once, at the end. */
struct writer {
	uint8_t *start;
	size_t size, used;
	uint32_t pending;
	unsigned int pending_bits;
};

/* Takes at most 24 bits. */
static inline void put_bits(struct writer *writer, uint32_t value, unsigned int bits)
{
	writer->pending |= (value & ((1U << bits) - 1)) << writer->pending_bits;
	for (writer->pending_bits += bits; writer->pending_bits >= 8; writer->pending_bits -= 8) {
		if (writer->used < writer->size)
			writer->start[writer->used] = writer->pending;
		writer->used++;
		writer->pending >>= 8;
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
	for (unsigned int symbol = 0, value = code->first_value; code->extra_bits[symbol]; symbol++) {
		table->extra_bits[symbol] = digit(code->extra_bits[symbol]);
		for (uint32_t left = 1U << table->extra_bits[symbol]; left && value < SMALL_VALUES; left--)
			table->symbol_of[value++] = symbol;
	}
}

/* A symbol's values start at a multiple of their number, so a value's low bits are the extra. */
static unsigned int symbol_for(const struct table *table, uint32_t value)
{
	if (value < SMALL_VALUES)
		return table->symbol_of[value];
	return table->symbol_of[SMALL_VALUES - 1] + __builtin_clz(SMALL_VALUES - 1) - __builtin_clz(value);
}

/* Decoders read this bit stream backwards, so write the last sequence first. */
static void put_sequences(struct writer *writer)
{
	static const enum field start_order[] = { MATCH_LENGTH, OFFSET, LITERALS_LENGTH };
	unsigned int states[FIELDS] = { }, symbols[FIELDS];

	for (size_t i = block.count; i--;) {
		for (int field = FIELDS; field--;) {
			unsigned int next = states[field];

			symbols[field] = symbol_for(&tables[field], block.sequences[i][field]);
			states[field] = tables[field].state_before[symbols[field]][next];
			/* Baselines are aligned, so the low bits of the next state suffice. */
			if (i + 1 < block.count)
				put_bits(writer, next, tables[field].bits[states[field]]);
		}
		for (int field = 0; field < FIELDS; field++)
			put_bits(writer, block.sequences[i][field], tables[field].extra_bits[symbols[field]]);
	}
	for (int i = 0; i < FIELDS; i++)
		put_bits(writer, states[start_order[i]], codes[start_order[i]].accuracy);
	put_bits(writer, 1, 8 - writer->pending_bits);
}

struct match {
	size_t start, end, offset;
};

static inline uint64_t word_at(const uint8_t *bytes)
{
	uint64_t word;

	memcpy(&word, bytes, WORD);
	return word;
}

/*
 * The whole words from @at on that equal those @offset earlier, and the equal bytes before
 * them, back to @covered. Those are the high bytes of a time or an address.
 */
static inline struct match match_at(const uint8_t *input, size_t size, size_t covered, size_t at,
				    size_t offset)
{
	struct match match = { at, at, offset };

	while (match.end + WORD <= size && word_at(input + match.end) == word_at(input + match.end - offset))
		match.end += WORD;
	while (match.end > at && match.start > covered && match.start > offset &&
	       input[match.start - 1] == input[match.start - 1 - offset])
		match.start--;
	return match;
}

/* Tries the last offset and the latest equal words, and adds this word to its list. */
static struct match best_match(const uint8_t *input, size_t size, size_t covered, size_t at,
			       size_t last_offset)
{
	uint64_t word = word_at(input + at);
	uint16_t *latest = &block.latest[((uint32_t)word + 31 * (uint32_t)(word >> 32)) * 0x9e3779b1 >>
					 (32 - HASH_BITS)];
	struct match best = last_offset ? match_at(input, size, covered, at, last_offset) :
					  (struct match){};
	size_t to_beat = best.end - best.start + NEW_OFFSET_COST, other = *latest;

	block.earlier[at / WORD] = other;
	*latest = at / WORD + 1;
	for (int tries = CANDIDATES; other && tries; tries--, other = block.earlier[other - 1]) {
		struct match match = match_at(input, size, covered, at, at - (other - 1) * WORD);

		if (match.end - match.start > to_beat) {
			best = match;
			to_beat = match.end - match.start;
		}
	}
	return best;
}

static void find_sequences(const uint8_t *input, size_t size)
{
	size_t covered = 0, offset = 0;

	block.count = 0;
	memset(block.latest, 0, sizeof(block.latest));
	for (size_t at = 0; at + WORD <= size;) {
		struct match match = best_match(input, size, covered, at, offset);
		uint32_t *sequence = block.sequences[block.count];

		if (match.end == match.start) {
			at += WORD;
			continue;
		}
		sequence[LITERALS_LENGTH] = match.start - covered;
		sequence[MATCH_LENGTH] = match.end - match.start - MIN_MATCH;
		/* After no literals, LAST_OFFSET would mean the offset before the last. */
		sequence[OFFSET] = match.offset == offset && match.start > covered ?
				   LAST_OFFSET : match.offset + OFFSET_BIAS;
		block.count++;
		offset = match.offset;
		covered = match.end;
		at = match.end;
	}
}

/* The writer must be at the start of a byte. */
static void put_bytes(struct writer *writer, const uint8_t *bytes, size_t count)
{
	if (writer->used + count <= writer->size)
		memcpy(writer->start + writer->used, bytes, count);
	writer->used += count;
}

static void put_32_bits(struct writer *writer, uint32_t value)
{
	put_bits(writer, value, 16);
	put_bits(writer, value >> 16, 16);
}

static void put_compressed_block(struct writer *writer, const uint8_t *input, size_t size)
{
	size_t literals = size, at = 0;

	for (size_t i = 0; i < block.count; i++)
		literals -= block.sequences[i][MATCH_LENGTH] + MIN_MATCH;
	put_bits(writer, RAW_LITERALS_SIZE_20 | literals << 4, 24);
	for (size_t i = 0; i < block.count; i++) {
		put_bytes(writer, input + at, block.sequences[i][LITERALS_LENGTH]);
		at += block.sequences[i][LITERALS_LENGTH] + block.sequences[i][MATCH_LENGTH] + MIN_MATCH;
	}
	put_bytes(writer, input + at, size - at);
	put_bits(writer, 0x80 | block.count >> 8, 8);
	put_bits(writer, block.count, 8);
	put_bits(writer, PREDEFINED_MODES, 8);
	put_sequences(writer);
}

size_t zstd_frame_encode(uint8_t *frame, size_t room, const uint8_t *input, size_t size)
{
	struct writer whole = { .start = frame, .size = room }, body;
	size_t body_room = room - ZSTD_FRAME_OVERHEAD;

	for (int field = 0; field < FIELDS && !tables[OFFSET].bits[0]; field++)
		build_table(&codes[field], &tables[field]);
	put_32_bits(&whole, MAGIC);
	put_bits(&whole, SINGLE_SEGMENT_SIZE_32, 8);
	put_32_bits(&whole, size);

	body = (struct writer){ .start = frame + whole.used + BLOCK_HEADER_SIZE, .size = body_room };
	find_sequences(input, size);
	put_compressed_block(&body, input, size);
	if (block.count && body.used < size && body.used <= body_room) {
		put_bits(&whole, COMPRESSED_BLOCK | body.used << 3, 24);
		whole.used += body.used;
	} else if (size <= body_room) {
		put_bits(&whole, RAW_BLOCK | size << 3, 24);
		put_bytes(&whole, input, size);
	} else {
		return 0;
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
