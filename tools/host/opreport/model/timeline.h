/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Counts a column's stacks by thread, CPU and slice of time.
 *
 * The length of a recording is not known until it has been read. So the slices start
 * short, and double in length whenever the samples span more than TIMELINE_SLICES of
 * them. Memory then grows with the distinct stacks and threads, not with the samples.
 */
#ifndef OPROFILE_HOST_OPREPORT_MODEL_TIMELINE_H
#define OPROFILE_HOST_OPREPORT_MODEL_TIMELINE_H

#include "tools/lib/profile/tally.h"

#define TIMELINE_SLICES		512
/* 1/64 ms, so that doubling it leads to whole milliseconds. */
#define SHORTEST_SLICE_NS	15625

/* The key by which a timeline counts samples. */
struct cell {
	uint32_t node;			/* where the stack ends in the tree: its index plus one */
	uint32_t side;			/* an enum side */
	uint32_t thread;		/* an index into the timeline's threads */
	uint32_t cpu;			/* or OP_NO_CPU */
	uint64_t slice;			/* slice 0 begins at the recording's first sample */
};

struct timeline_thread {
	uint32_t tid;
	const char *name;		/* at its last sample; NULL if never recorded */
	uint64_t samples;
};

/* A zeroed timeline is empty. */
struct timeline {
	struct op_tally cells;
	unsigned int doublings;		/* a slice lasts SHORTEST_SLICE_NS << doublings */
	uint64_t first_ns, last_ns;	/* the times of the earliest and the latest sample */

	OP_VEC(struct timeline_thread) threads;
	struct op_tally tids;		/* private: a row's number is the thread's index */
};

/* Adds a sample whose stack ends at @node, taken @elapsed_ns after its recording's first. */
void timeline_add(struct timeline *timeline, const struct op_record *record, uint64_t elapsed_ns,
		  uint32_t node, uint32_t side);
void timeline_free(struct timeline *timeline);

static inline uint64_t slice_at(uint64_t elapsed_ns, unsigned int doublings)
{
	return (elapsed_ns / SHORTEST_SLICE_NS) >> doublings;
}

/* Returns the fewest doublings with which TIMELINE_SLICES slices cover this span of time. */
unsigned int doublings_for(uint64_t first_ns, uint64_t last_ns);

#endif /* OPROFILE_HOST_OPREPORT_MODEL_TIMELINE_H */
