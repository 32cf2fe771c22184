/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Reduces a column to the detail for which the page has room. No sample is dropped.
 *
 * The narrow frames at the end of a stack become one frame, [merged]. The function in
 * which the sample fell stays below that frame, so its own count remains exact:
 *
 *	app, main, parse, rare1, rare2, memcpy   ->   app, main, parse, [merged], memcpy
 */
#ifndef OPROFILE_HOST_OPREPORT_PAGE_MERGE_H
#define OPROFILE_HOST_OPREPORT_PAGE_MERGE_H

#include "tools/host/opreport/page/shares.h"

struct detail {
	double min_frame_percent;	/* narrower frames are merged; 0 keeps all */
	double min_function_percent;	/* rarer functions lose even their own count to [merged] */
	unsigned int doublings;		/* of the slices; at least those of every column */
	bool slices_merged;		/* they were doubled only to make room */
	size_t max_threads;		/* all but this many of the busiest are joined into one */
	bool has_timeline;		/* if not, all threads, CPUs and times are joined */
};

struct counted_cell {
	struct cell cell;
	struct op_count count;
};

struct merged_column {
	struct op_tally tree;		/* of nodes, each after its parent */
	/* Sorted by side, thread, CPU, slice and node. Their threads index the list below. */
	OP_VEC(struct counted_cell) cells;
	OP_VEC(const struct timeline_thread *) threads;	/* all of them, the busiest first */
	uint64_t merged_samples;	/* those whose stack has a [merged] frame */
};

/* The label [merged]. It is not among the report's functions. */
extern struct function merged_frames;

void merge_column(struct merged_column *merged, struct shares *shares, const struct detail *detail);
void merged_column_free(struct merged_column *merged);

/* Orders cells by all but their node. Returns 0 for cells of the same place and time. */
int compare_moments(const struct cell *a, const struct cell *b);

#endif /* OPROFILE_HOST_OPREPORT_PAGE_MERGE_H */
