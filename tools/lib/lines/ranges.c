// SPDX-License-Identifier: GPL-2.0
/* Keeps ranges sorted and disjoint, for a binary search. */
#include "tools/lib/lines/ranges.h"

void op_ranges_add(struct op_ranges *ranges, uint64_t start, uint64_t end, size_t item)
{
	if (start < end)
		op_push(&ranges->list) = (struct op_range){ start, end, item };
}

static int compare_ranges(const void *first, const void *second)
{
	const struct op_range *a = first, *b = second;

	return op_compare(a->start, b->start) ?: op_compare(a->item, b->item);
}

void op_ranges_finish(struct op_ranges *ranges)
{
	struct op_range *list = ranges->list.at;
	size_t kept = 0;

	op_sort(list, ranges->list.count, sizeof(*list), compare_ranges);
	for (size_t i = 0; i < ranges->list.count; i++) {
		if (kept)
			list[i].start = op_max(list[i].start, list[kept - 1].end);
		if (list[i].start < list[i].end)
			list[kept++] = list[i];
	}
	ranges->list.count = kept;
}

const struct op_range *op_ranges_find(const struct op_ranges *ranges, uint64_t address)
{
	const struct op_range *list = ranges->list.at;
	size_t after = op_count_up_to(list, ranges->list.count, sizeof(*list), address);

	return after && address < list[after - 1].end ? &list[after - 1] : NULL;
}
