// SPDX-License-Identifier: GPL-2.0
/* The queue that sorts records by time: their storage, and a merge sort. */
#include "tools/lib/perfdata/order.h"

#include <stdlib.h>

#define CHUNK_SIZE	(256UL << 10)

/* At equal times, other records go first: a sample may need their mapping or name. */
static inline bool precedes(const struct op_order_entry *a, const struct op_order_entry *b)
{
	if (a->time != b->time)
		return a->time < b->time;
	return a->slot->raw.type != PERF_RECORD_SAMPLE && b->slot->raw.type == PERF_RECORD_SAMPLE;
}

static size_t end_of_run(const struct op_order_entry *entries, size_t start, size_t count)
{
	size_t end = start + 1;

	while (end < count && !precedes(&entries[end], &entries[end - 1]))
		end++;
	return op_min(end, count);
}

static void merge(struct op_order_entry *entries, size_t middle, size_t end,
		  struct op_order_entry *scratch)
{
	size_t left = 0, right = middle;

	memcpy(scratch, entries, middle * sizeof(*entries));
	for (size_t to = 0; left < middle; to++) {
		if (right < end && precedes(&entries[right], &scratch[left]))
			entries[to] = entries[right++];
		else
			entries[to] = scratch[left++];
	}
}

/*
 * A stable merge sort of the runs that are already in order. A round consists of a few
 * such runs, one for each CPU, so this takes about linear time.
 */
static void sort_entries(struct op_order_entry *entries, size_t count)
{
	struct op_order_entry *scratch = NULL;

	while (end_of_run(entries, 0, count) < count) {
		scratch = scratch ?: op_resize(NULL, count, sizeof(*scratch));
		for (size_t start = 0, end; start < count; start = end) {
			size_t middle = end_of_run(entries, start, count);

			end = end_of_run(entries, middle, count);
			merge(entries + start, middle - start, end - start, scratch);
		}
	}
	free(scratch);
}

static void sort_waiting(struct op_order *order)
{
	order->entries.count -= order->next;
	if (order->next)
		memmove(order->entries.at, order->entries.at + order->next,
			order->entries.count * sizeof(*order->entries.at));
	order->next = 0;
	sort_entries(order->entries.at, order->entries.count);
}

static void release_until(struct op_order *order, uint64_t time)
{
	sort_waiting(order);
	order->ready = op_count_up_to(order->entries.at, order->entries.count,
				      sizeof(*order->entries.at), time);
}

void op_order_put_chunk(struct op_order *order, struct op_order_chunk *chunk)
{
	if (!chunk || chunk->slots || chunk == order->chunk)
		return;
	order->bytes -= chunk->capacity;
	if (chunk->capacity > CHUNK_SIZE) {
		free(chunk);
		return;
	}
	chunk->next_spare = order->spare;
	order->spare = chunk;
}

void op_order_start_chunk(struct op_order *order, size_t size)
{
	size_t capacity = op_max(size, CHUNK_SIZE);
	struct op_order_chunk *full = order->chunk, *chunk = order->spare;

	if (chunk && capacity == CHUNK_SIZE)
		order->spare = chunk->next_spare;
	else
		chunk = op_resize(NULL, 1, sizeof(*chunk) + capacity);
	*chunk = (struct op_order_chunk){ .capacity = capacity };
	order->chunk = chunk;
	order->bytes += capacity;
	op_order_put_chunk(order, full);
}

void op_order_force_out(struct op_order *order)
{
	sort_waiting(order);
	order->ready = (order->entries.count + 3) / 4;
	order->forced_until = order->entries.at[order->ready - 1].time;
}

void op_order_end_round(struct op_order *order)
{
	release_until(order, order->newest_of_last_round);
	order->newest_of_last_round = order->newest;
}

void op_order_flush(struct op_order *order)
{
	release_until(order, UINT64_MAX);
	order->newest = 0;
	order->newest_of_last_round = 0;
	order->forced_until = 0;
}

void op_order_free(struct op_order *order)
{
	order->ready = order->entries.count;
	while (op_order_pop(order))
		;
	while (order->spare) {
		struct op_order_chunk *chunk = order->spare;

		order->spare = chunk->next_spare;
		free(chunk);
	}
	free(order->chunk);
	free(order->entries.at);
}
