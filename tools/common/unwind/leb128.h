/* SPDX-License-Identifier: GPL-2.0 */
/* Reads DWARF's variable-length numbers: seven bits a byte, the lowest first. */
#ifndef OPROFILE_COMMON_UNWIND_LEB128_H
#define OPROFILE_COMMON_UNWIND_LEB128_H

#include "tools/common/cursor.h"

/* A number that is too long for 64 bits makes the cursor fail. */
static inline uint64_t op_leb128(struct op_cursor *bytes, bool is_signed)
{
	uint64_t value = 0;

	for (unsigned int shift = 0; shift < 64; shift += 7) {
		uint64_t byte = op_u8(bytes);

		value |= (byte & 0x7f) << shift;
		if (byte & 0x80)
			continue;
		if (is_signed && byte & 0x40)
			value |= ~0x7fULL << shift;
		return value;
	}
	bytes->failed = true;
	return 0;
}

static inline uint64_t op_uleb128(struct op_cursor *bytes)
{
	return op_leb128(bytes, false);
}

/* The result is in two's complement, so that sums and products wrap and cannot overflow. */
static inline uint64_t op_sleb128(struct op_cursor *bytes)
{
	return op_leb128(bytes, true);
}

#endif /* OPROFILE_COMMON_UNWIND_LEB128_H */
