/* SPDX-License-Identifier: GPL-2.0 */
/* Maps ranges of addresses to the positions of items in some array. */
#ifndef OPROFILE_LIB_LINES_RANGES_H
#define OPROFILE_LIB_LINES_RANGES_H

#include "tools/lib/base/util.h"

struct op_range {
	uint64_t start, end;		/* the end is exclusive */
	size_t item;
};

/* A zeroed one is empty. Add the ranges, then call op_ranges_finish(). */
struct op_ranges {
	OP_VEC(struct op_range) list;
};

/* Ignores an empty range. */
void op_ranges_add(struct op_ranges *ranges, uint64_t start, uint64_t end, size_t item);
/*
 * Sorts the ranges. Where they overlap, the one that starts first wins, and then the
 * lowest item: of several copies of an inline function, the linker keeps the first.
 */
void op_ranges_finish(struct op_ranges *ranges);
/* The range that holds @address, or NULL. */
const struct op_range *op_ranges_find(const struct op_ranges *ranges, uint64_t address);

#endif /* OPROFILE_LIB_LINES_RANGES_H */
