// SPDX-License-Identifier: GPL-2.0
/* Adds samples to a timeline, and lengthens its slices as time goes on. */
#include "tools/host/opreport/model/timeline.h"

#include <stdlib.h>

#include "tools/lib/tasks/tasks.h"

unsigned int doublings_for(uint64_t first_ns, uint64_t last_ns)
{
	unsigned int doublings = 0;

	while (slice_at(last_ns, doublings) - slice_at(first_ns, doublings) >= TIMELINE_SLICES)
		doublings++;
	return doublings;
}

/* Joins neighbouring slices, and so the cells that differ only in those. */
static void lengthen_slices(struct timeline *timeline, unsigned int doublings)
{
	struct op_tally joined = OP_TALLY(struct cell);

	for (size_t i = 0; i < timeline->cells.count; i++) {
		struct cell cell = *(const struct cell *)op_tally_key(&timeline->cells, i);

		cell.slice >>= doublings - timeline->doublings;
		op_tally_add(&joined, &cell, op_tally_row(&timeline->cells, i)->count);
	}
	op_tally_free(&timeline->cells);
	timeline->cells = joined;
	timeline->doublings = doublings;
}

static void extend_to(struct timeline *timeline, uint64_t elapsed_ns)
{
	unsigned int doublings;

	timeline->first_ns = op_min(timeline->first_ns, elapsed_ns);
	timeline->last_ns = op_max(timeline->last_ns, elapsed_ns);
	doublings = doublings_for(timeline->first_ns, timeline->last_ns);
	if (doublings > timeline->doublings)
		lengthen_slices(timeline, doublings);
}

/* Counts the sample for its thread, and returns that thread's index. */
static uint32_t count_for_thread(struct timeline *timeline, const struct op_record *record)
{
	size_t index = op_tally_find(&timeline->tids, &(uint64_t){ record->tid });

	if (index == timeline->threads.count)
		op_push(&timeline->threads) = (struct timeline_thread){ .tid = record->tid };
	timeline->threads.at[index].name = record->thread->comm;
	timeline->threads.at[index].samples += record->sample.count;
	return index;
}

void timeline_add(struct timeline *timeline, const struct op_record *record, uint64_t elapsed_ns,
		  uint32_t node, uint32_t side)
{
	struct cell cell = { .node = node, .side = side, .cpu = record->cpu };

	if (!timeline->cells.count) {
		timeline->cells = OP_TALLY(struct cell);
		timeline->tids = OP_TALLY(uint64_t);
		timeline->first_ns = elapsed_ns;
	}
	extend_to(timeline, elapsed_ns);
	cell.thread = count_for_thread(timeline, record);
	cell.slice = slice_at(elapsed_ns, timeline->doublings);
	op_tally_add(&timeline->cells, &cell, op_count_of(record));
}

void timeline_free(struct timeline *timeline)
{
	op_tally_free(&timeline->cells);
	op_tally_free(&timeline->tids);
	free(timeline->threads.at);
}
