// SPDX-License-Identifier: GPL-2.0
/* Keeps an address space as a sorted array of maps, which is copied on write. */
#include "tools/lib/tasks/maps.h"

#include <stdlib.h>
#include <string.h>

void op_maps_assign(struct op_maps **maps, struct op_maps *other)
{
	struct op_maps *old = *maps;

	if (other)
		other->users++;
	*maps = other;
	if (old && !--old->users) {
		free(old->list.at);
		free(old);
	}
}

static struct op_maps *make_private(struct op_maps **maps)
{
	struct op_maps *shared = *maps, *copy;

	if (shared && shared->users == 1)
		return shared;
	copy = op_alloc(1, sizeof(*copy));
	for (size_t i = 0; shared && i < shared->list.count; i++)
		op_push(&copy->list) = shared->list.at[i];
	op_maps_assign(maps, copy);
	return copy;
}

static size_t count_up_to(const struct op_maps *maps, uint64_t address)
{
	return op_count_up_to(maps->list.at, maps->list.count, sizeof(struct op_map), address);
}

/* Replaces the maps from @first to @end - 1 with the @count maps at @with. */
static void replace(struct op_maps *maps, size_t first, size_t end, const struct op_map *with,
		    size_t count)
{
	size_t tail = maps->list.count - end, total = first + count + tail;

	while (maps->list.count < total)
		op_push(&maps->list) = (struct op_map){};
	memmove(maps->list.at + first + count, maps->list.at + end, tail * sizeof(*with));
	memcpy(maps->list.at + first, with, count * sizeof(*with));
	maps->list.count = total;
}

void op_maps_insert(struct op_maps **shared, const struct op_map *map, uint64_t version)
{
	struct op_map pieces[3];
	size_t first, end, count = 0;
	struct op_maps *maps;

	if (map->start >= map->end)
		return;
	maps = make_private(shared);
	maps->version = version;
	first = count_up_to(maps, map->start);
	if (first && maps->list.at[first - 1].end > map->start)
		first--;
	end = count_up_to(maps, map->end - 1);

	if (first < end && maps->list.at[first].start < map->start) {
		pieces[count] = maps->list.at[first];
		pieces[count++].end = map->start;
	}
	pieces[count++] = *map;
	if (first < end && maps->list.at[end - 1].end > map->end) {
		pieces[count] = maps->list.at[end - 1];
		pieces[count].pgoff += map->end - pieces[count].start;
		pieces[count++].start = map->end;
	}
	replace(maps, first, end, pieces, count);
}

const struct op_map *op_maps_find(const struct op_maps *maps, uint64_t address)
{
	size_t after = maps ? count_up_to(maps, address) : 0;

	return after && address < maps->list.at[after - 1].end ? &maps->list.at[after - 1] : NULL;
}
