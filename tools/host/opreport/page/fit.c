// SPDX-License-Identifier: GPL-2.0
/* Writes the page's data again and again, each time with less detail, until it fits. */
#include "tools/host/opreport/page/fit.h"

#include <stdlib.h>

#include "tools/host/common/base/text_buffer.h"
#include "tools/host/opreport/page/data.h"

/* A node takes about this much of the data, or more. */
#define NODE_BYTES		8
/* With more cells than this for each node, it is the timeline that takes up the room. */
#define CELLS_PER_NODE		3
/* Each doubling halves the number of slices. This leaves between 32 and 64 of them. */
#define MAX_EXTRA_DOUBLINGS	3
/* The threads that get a row of their own, at first and when room is short. */
#define MANY_THREADS		100
#define FEW_THREADS		10
/* A function keeps its name until it is this many times rarer than the narrowest frame. */
#define FUNCTION_RARITY		16

struct fitter {
	struct detail detail;
	unsigned int max_doublings;
	uint64_t most_samples;		/* in any one column */
	size_t nodes;			/* in all columns, before merging */
};

/* All columns share one time axis, so that a selected span survives a change of event. */
static struct fitter start_with_full_detail(const struct report *report)
{
	struct fitter fitter = {
		.detail = { .max_threads = MANY_THREADS, .has_timeline = !report->compares },
		.most_samples = 1,
	};
	uint64_t first_ns = UINT64_MAX, last_ns = 0;

	for (size_t i = 0; i < report->columns.count; i++) {
		const struct column *column = report->columns.at[i];

		if (!column->timeline.cells.count)
			continue;
		first_ns = op_min(first_ns, column->timeline.first_ns);
		last_ns = op_max(last_ns, column->timeline.last_ns);
		fitter.most_samples = op_max(fitter.most_samples, op_max(column->total[NEW].samples,
									 column->total[OLD].samples));
		fitter.nodes += column->tree.count;
	}
	fitter.detail.doublings = doublings_for(op_min(first_ns, last_ns), last_ns);
	fitter.max_doublings = fitter.detail.doublings + MAX_EXTRA_DOUBLINGS;
	return fitter;
}

/* Starts with the frames that have a single sample. Returns false once all are merged. */
static bool merge_more_frames(struct fitter *fitter)
{
	struct detail *detail = &fitter->detail;

	if (detail->min_function_percent > 100)
		return false;
	if (detail->min_frame_percent > 0)
		detail->min_frame_percent *= 2;
	else
		detail->min_frame_percent = 150.0 / (double)fitter->most_samples;
	detail->min_function_percent = detail->min_frame_percent / FUNCTION_RARITY;
	return true;
}

/* Returns false if the timeline is as coarse as it may become. */
static bool merge_more_timeline(struct fitter *fitter)
{
	struct detail *detail = &fitter->detail;

	if (!detail->has_timeline || detail->max_threads == FEW_THREADS)
		return false;
	if (detail->doublings < fitter->max_doublings)
		detail->doublings++;
	else
		detail->max_threads = FEW_THREADS;
	detail->slices_merged = true;
	return true;
}

/* Returns false if there is nothing left to merge. */
static bool reduce_detail(struct fitter *fitter, struct data_counts written)
{
	if (written.cells > CELLS_PER_NODE * written.nodes && merge_more_timeline(fitter))
		return true;
	return merge_more_frames(fitter);
}

char *fit_page_data(const struct report *report, size_t max_bytes)
{
	struct shares *shares = op_alloc(report->columns.count, sizeof(*shares));
	struct fitter fitter = start_with_full_detail(report);
	struct data_counts written;
	char *text = NULL;

	for (size_t i = 0; i < report->columns.count; i++)
		shares_measure(&shares[i], report->columns.at[i]);
	/* Skip the first attempt if it has no chance, since it takes the most time and memory. */
	if (fitter.nodes > max_bytes / NODE_BYTES)
		merge_more_frames(&fitter);
	do {
		struct op_text_buffer buffer;

		free(text);
		written = print_page_data(op_begin_text(&buffer), report, shares, &fitter.detail);
		text = op_end_text(&buffer);
	} while (strlen(text) > max_bytes && reduce_detail(&fitter, written));

	for (size_t i = 0; i < report->columns.count; i++)
		shares_free(&shares[i]);
	free(shares);
	return text;
}
