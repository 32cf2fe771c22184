/* SPDX-License-Identifier: GPL-2.0 */
/* Finds, among numbered address ranges that may overlap in any way, those that hold an address. */
#ifndef OPROFILE_LIB_SYMBOLS_RANGE_INDEX_H
#define OPROFILE_LIB_SYMBOLS_RANGE_INDEX_H

#include "tools/lib/base/util.h"

struct op_range {
	uint64_t start, end;		/* the end is exclusive */
};

/* A zeroed one is empty. */
struct op_range_index {
	OP_VEC(uint64_t) bounds;
	OP_VEC(uint64_t) keys;
};

/* The ranges are numbered from 1, in the order given. There must be fewer than 2^30. */
void op_range_index_build(struct op_range_index *index, const struct op_range *ranges,
			  size_t count);
/* The highest number up to @last of a range that holds @address, or 0. */
size_t op_range_index_find(const struct op_range_index *index, uint64_t address, size_t last);
void op_range_index_free(struct op_range_index *index);

#endif /* OPROFILE_LIB_SYMBOLS_RANGE_INDEX_H */
