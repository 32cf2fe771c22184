// SPDX-License-Identifier: GPL-2.0
/* A Zstandard decoder for one block with plain literals and the predefined tables. */
#include "tools/common/cursor.h"
#include "tools/common/zstd_decode.h"
#include "tools/common/zstd_format.h"

/* What one state of an FSE table decodes to, and how to find the next state. */
static struct state {
	uint32_t first_value;
	uint8_t extra_bits, next_bits, first_next;
} states[FIELDS][MAX_STATES];

static void build_states(const struct code *code, struct state *table)
{
	uint8_t symbols[MAX_STATES] = { }, seen[MAX_SYMBOLS] = { };
	unsigned int size = 1U << code->accuracy;

	spread_symbols(code, symbols);
	for (unsigned int state = 0; state < size; state++) {
		unsigned int symbol = symbols[state];
		unsigned int next = (digit(code->probabilities[symbol]) ?: 1) + seen[symbol]++;
		unsigned int bits = code->accuracy - (31 - __builtin_clz(next));

		table[state] = (struct state){
			code->first_value, digit(code->extra_bits[symbol]), bits, (next << bits) - size,
		};
		while (symbol--)
			table[state].first_value += 1U << digit(code->extra_bits[symbol]);
	}
}

/* The bit stream is read from its end. `left` goes negative if it is too short. */
struct bit_reader {
	const uint8_t *bytes;
	long left;
};

static uint32_t take_bits(struct bit_reader *reader, unsigned int count)
{
	long end = reader->left;
	uint64_t value = 0;

	reader->left -= count;
	if (reader->left < 0)
		return 0;
	for (long byte = (end + 7) / 8; byte-- > reader->left / 8;)
		value = value << 8 | reader->bytes[byte];
	return value >> reader->left % 8 & ((1U << count) - 1);
}

static uint32_t take_number(struct op_cursor *cursor, unsigned int bytes)
{
	uint32_t value = 0;

	for (unsigned int i = 0; i < bytes; i++)
		value |= (uint32_t)op_u8(cursor) << 8 * i;
	return value;
}

struct decoding {
	uint8_t *start, *at, *end;
	struct op_cursor literals;
	size_t offset;		/* of the last match */
};

static bool copy_literals(struct decoding *to, size_t count)
{
	if (count > to->literals.left || count > (size_t)(to->end - to->at))
		return false;
	op_take_into(&to->literals, to->at, count);
	to->at += count;
	return true;
}

static bool execute(struct decoding *to, const uint32_t sequence[FIELDS])
{
	size_t length = sequence[MATCH_LENGTH] + MIN_MATCH;

	if (sequence[OFFSET] > OFFSET_BIAS)
		to->offset = sequence[OFFSET] - OFFSET_BIAS;
	else if (sequence[OFFSET] != LAST_OFFSET || !sequence[LITERALS_LENGTH])
		return false;
	if (!copy_literals(to, sequence[LITERALS_LENGTH]) || to->offset > (size_t)(to->at - to->start) ||
	    length > (size_t)(to->end - to->at))
		return false;
	/* A match may overlap the bytes that it produces. */
	while (length) {
		size_t part = length < to->offset ? length : to->offset;

		memcpy(to->at, to->at - to->offset, part);
		to->at += part;
		length -= part;
	}
	return true;
}

static bool decode_sequences(struct decoding *to, struct op_cursor bits, unsigned int count)
{
	static const enum field start_order[] = { LITERALS_LENGTH, OFFSET, MATCH_LENGTH };
	struct bit_reader reader = { bits.at, 0 };
	const struct state *current[FIELDS];
	uint32_t sequence[FIELDS];

	if (!bits.left || !bits.at[bits.left - 1])
		return false;
	/* The last bit that is set marks the end. */
	reader.left = 8 * (long)(bits.left - 1) + 31 - __builtin_clz(bits.at[bits.left - 1]);
	for (int i = 0; i < FIELDS; i++)
		current[start_order[i]] =
			&states[start_order[i]][take_bits(&reader, codes[start_order[i]].accuracy)];
	while (count--) {
		for (int field = FIELDS; field--;)
			sequence[field] = current[field]->first_value +
					  take_bits(&reader, current[field]->extra_bits);
		for (int field = 0; count && field < FIELDS; field++)
			current[field] = &states[field][current[field]->first_next +
							take_bits(&reader, current[field]->next_bits)];
		if (!execute(to, sequence))
			return false;
	}
	return !reader.left;
}

static bool decode_block(struct decoding *to, struct op_cursor block)
{
	uint32_t header = take_number(&block, 3);
	unsigned int high, low;

	to->literals = op_take_cursor(&block, header >> 4);
	high = op_u8(&block);
	low = op_u8(&block);
	return (header & 0xf) == RAW_LITERALS_SIZE_20 && high >= 0x80 && high < 0xff &&
	       op_u8(&block) == PREDEFINED_MODES && decode_sequences(to, block, (high - 0x80) << 8 | low);
}

ssize_t zstd_frame_decode(uint8_t *output, size_t room, const uint8_t *frame, size_t size)
{
	struct op_cursor rest = op_cursor(frame, size, false);
	struct decoding to = { output, output, .offset = 1 };
	uint32_t length, header;

	for (int field = 0; field < FIELDS && !states[OFFSET][0].first_value; field++)
		build_states(&codes[field], states[field]);
	if (take_number(&rest, 4) != MAGIC || op_u8(&rest) != SINGLE_SEGMENT_SIZE_32)
		return -1;
	length = take_number(&rest, 4);
	if (length > room)
		return -1;
	to.end = output + length;
	header = take_number(&rest, BLOCK_HEADER_SIZE);
	to.literals = op_take_cursor(&rest, header >> 3);
	if ((header & 7) != RAW_BLOCK && ((header & 7) != COMPRESSED_BLOCK || !decode_block(&to, to.literals)))
		return -1;
	/* The blocks that follow are empty padding. */
	return copy_literals(&to, to.literals.left) && to.at == to.end && !rest.failed ? (ssize_t)length : -1;
}
