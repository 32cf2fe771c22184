// SPDX-License-Identifier: GPL-2.0
/* Merges a column's narrow frames, its idlest threads and its neighbouring slices of time. */
#include "tools/host/opreport/page/merge.h"

#include <stdlib.h>

struct function merged_frames = {
	.name = "[merged]", .short_name = "[merged]", .image_name = "",
};

/* Where a node of the column's tree went in the merged tree. */
struct destination {
	uint32_t node;			/* if is_merged, the nearest caller that was kept */
	bool is_merged;
};

struct merger {
	struct merged_column *merged;
	struct shares *shares;
	const struct detail *detail;
	struct destination *destinations;	/* by the node's index plus one */
	uint32_t *thread_rows;			/* by the thread's index */
};

static uint32_t child_of(struct merger *merger, uint32_t parent, struct function *function)
{
	return op_tally_find(&merger->merged->tree, &(struct node){ parent, function }) + 1;
}

static void keep_wide_frames(struct merger *merger)
{
	const struct op_tally *tree = &merger->shares->column->tree;

	for (uint64_t number = 1; number <= tree->count; number++) {
		const struct node *node = op_tally_key(tree, number - 1);
		struct destination to = merger->destinations[node->parent];

		if (node->parent && !node->function->image) {
			/* A label below the root is [cut]. The page counts whole stacks by it. */
			if (to.is_merged)
				to.node = child_of(merger, to.node, &merged_frames);
			to.is_merged = false;
		} else if (node_percent(merger->shares, number) < merger->detail->min_frame_percent) {
			to.is_merged = true;
		}
		if (!to.is_merged)
			to.node = child_of(merger, to.node, node->function);
		merger->destinations[number] = to;
	}
}

/* Returns the node of the merged tree that gets the @samples that ended at node @number. */
static uint32_t place_stack(struct merger *merger, uint32_t number, uint64_t samples)
{
	const struct node *leaf = op_tally_key(&merger->shares->column->tree, number - 1);
	struct destination to = merger->destinations[number];
	bool is_named;

	if (!to.is_merged)
		return to.node;
	is_named = function_percent(merger->shares, leaf->function) >=
		   merger->detail->min_function_percent;
	/* If the leaf is the stack's only narrow frame, and keeps its name, nothing is lost. */
	if (!is_named || merger->destinations[leaf->parent].is_merged) {
		to.node = child_of(merger, to.node, &merged_frames);
		merger->merged->merged_samples += samples;
	}
	return is_named ? child_of(merger, to.node, leaf->function) : to.node;
}

static int compare_threads(const void *first, const void *second)
{
	const struct timeline_thread *a = *(const struct timeline_thread *const *)first;
	const struct timeline_thread *b = *(const struct timeline_thread *const *)second;

	return op_compare(b->samples, a->samples) ?: op_compare(a->tid, b->tid);
}

static void rank_threads(struct merger *merger, const struct timeline *timeline)
{
	struct merged_column *merged = merger->merged;

	for (size_t i = 0; i < timeline->threads.count; i++)
		op_push(&merged->threads) = &timeline->threads.at[i];
	op_sort(merged->threads.at, merged->threads.count, sizeof(void *), compare_threads);
	for (size_t i = 0; i < merged->threads.count; i++)
		merger->thread_rows[merged->threads.at[i] - timeline->threads.at] =
			op_min(i, merger->detail->max_threads);
}

int compare_moments(const struct cell *a, const struct cell *b)
{
	return op_compare(a->side, b->side) ?: op_compare(a->thread, b->thread) ?:
	       op_compare(a->cpu, b->cpu) ?: op_compare(a->slice, b->slice);
}

static int compare_cells(const void *first, const void *second)
{
	const struct cell *a = first, *b = second;

	return compare_moments(a, b) ?: op_compare(a->node, b->node);
}

/* Sorts the cells, and adds up those that merging has made equal. */
static void join_equal_cells(struct merged_column *merged)
{
	struct counted_cell *cells = merged->cells.at;
	size_t kept = 0;

	op_sort(cells, merged->cells.count, sizeof(*cells), compare_cells);
	for (size_t i = 0; i < merged->cells.count; i++) {
		if (kept && !compare_cells(&cells[kept - 1], &cells[i]))
			op_count_add(&cells[kept - 1].count, cells[i].count);
		else
			cells[kept++] = cells[i];
	}
	merged->cells.count = kept;
}

static void move_cells(struct merger *merger, const struct timeline *timeline)
{
	for (size_t i = 0; i < timeline->cells.count; i++) {
		const struct cell *from = op_tally_key(&timeline->cells, i);
		struct op_count count = op_tally_row(&timeline->cells, i)->count;
		struct cell to = { place_stack(merger, from->node, count.samples), from->side };

		if (merger->detail->has_timeline) {
			to.thread = merger->thread_rows[from->thread];
			to.cpu = from->cpu;
			to.slice = from->slice >> (merger->detail->doublings - timeline->doublings);
		}
		op_push(&merger->merged->cells) = (struct counted_cell){ to, count };
	}
}

void merge_column(struct merged_column *merged, struct shares *shares, const struct detail *detail)
{
	const struct column *column = shares->column;
	struct merger merger = {
		merged, shares, detail,
		.destinations = op_alloc(column->tree.count + 1, sizeof(*merger.destinations)),
		.thread_rows = op_alloc(column->timeline.threads.count, sizeof(*merger.thread_rows)),
	};

	*merged = (struct merged_column){ .tree = OP_TALLY(struct node) };
	keep_wide_frames(&merger);
	rank_threads(&merger, &column->timeline);
	move_cells(&merger, &column->timeline);
	join_equal_cells(merged);
	free(merger.destinations);
	free(merger.thread_rows);
}

void merged_column_free(struct merged_column *merged)
{
	op_tally_free(&merged->tree);
	free(merged->cells.at);
	free(merged->threads.at);
}
