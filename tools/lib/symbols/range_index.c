// SPDX-License-Identifier: GPL-2.0
/*
 * A segment tree of address ranges. Its leaves are the pieces between neighbouring starts and
 * ends. With B such bounds, piece P is node B + P, and the parent of node N is N / 2. Each
 * range is stored at the O(log B) nodes that make it up, so the ranges that hold an address
 * are those on the way from its leaf to the root. All nodes share one sorted array of keys,
 * each a node's number above a range's.
 */
#include "tools/lib/symbols/range_index.h"

#include <stdlib.h>

static uint64_t key_of(uint64_t node, size_t number)
{
	return node << 32 | number;
}

static size_t bounds_up_to(const struct op_range_index *index, uint64_t address)
{
	return op_count_up_to(index->bounds.at, index->bounds.count, sizeof(uint64_t), address);
}

static void collect_bounds(struct op_range_index *index, const struct op_range *ranges,
			   size_t count)
{
	size_t kept = 0;

	for (size_t i = 0; i < count; i++) {
		op_push(&index->bounds) = ranges[i].start;
		op_push(&index->bounds) = ranges[i].end;
	}
	op_sort(index->bounds.at, index->bounds.count, sizeof(uint64_t), op_compare_keys);
	for (size_t i = 0; i < index->bounds.count; i++) {
		if (!kept || index->bounds.at[i] != index->bounds.at[kept - 1])
			index->bounds.at[kept++] = index->bounds.at[i];
	}
	index->bounds.count = kept;
}

void op_range_index_build(struct op_range_index *index, const struct op_range *ranges,
			  size_t count)
{
	collect_bounds(index, ranges, count);
	for (size_t i = 0; i < count; i++) {
		uint64_t first = index->bounds.count + bounds_up_to(index, ranges[i].start) - 1;
		uint64_t end = index->bounds.count + bounds_up_to(index, ranges[i].end) - 1;

		for (; first < end; first /= 2, end /= 2) {
			if (first % 2)
				op_push(&index->keys) = key_of(first++, i + 1);
			if (end % 2)
				op_push(&index->keys) = key_of(--end, i + 1);
		}
	}
	op_sort(index->keys.at, index->keys.count, sizeof(uint64_t), op_compare_keys);
}

size_t op_range_index_find(const struct op_range_index *index, uint64_t address, size_t last)
{
	size_t after = bounds_up_to(index, address), found = 0, keys = index->keys.count;

	for (uint64_t node = after ? index->bounds.count + after - 1 : 0; node; node /= 2) {
		keys = op_count_up_to(index->keys.at, keys, sizeof(uint64_t), key_of(node, last));
		if (keys && index->keys.at[keys - 1] >> 32 == node)
			found = op_max(found, (uint32_t)index->keys.at[keys - 1]);
	}
	return found;
}

void op_range_index_free(struct op_range_index *index)
{
	free(index->bounds.at);
	free(index->keys.at);
}
