/* SPDX-License-Identifier: GPL-2.0 */
/* The parts of the Zstandard format (RFC 8878) that our encoder and decoder share. */
#ifndef OPROFILE_COMMON_ZSTD_FORMAT_H
#define OPROFILE_COMMON_ZSTD_FORMAT_H

#include <stdint.h>

#define MAGIC			0xfd2fb528
#define SINGLE_SEGMENT_SIZE_32	0xa0
#define BLOCK_HEADER_SIZE	3
#define LAST_BLOCK		1
#define RAW_BLOCK		(0 << 1)
#define COMPRESSED_BLOCK	(2 << 1)
#define RAW_LITERALS_SIZE_20	(3 << 2)
#define PREDEFINED_MODES	0
#define LAST_OFFSET		1
/* Offsets are stored plus 3, because the values 1 to 3 mean "repeat an earlier offset". */
#define OFFSET_BIAS		3

#define MAX_SYMBOLS		53
#define MAX_STATES		64
#define MIN_MATCH		3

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
	[MATCH_LENGTH] = { 6, 0, "14322222211111111111111111111111111111111111110000000",
				 "0000000000000000000000000000000011112233445789abcdefg" },
	[OFFSET] = { 5, 1, "11111122211111111111111100000",
			   "0123456789abcdefghijklmnopqrs" },
};

static inline unsigned int digit(char c)
{
	return c <= '9' ? c - '0' : c - 'a' + 10;
}

static inline void spread_symbols(const struct code *code, uint8_t symbols[MAX_STATES])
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

#endif /* OPROFILE_COMMON_ZSTD_FORMAT_H */
