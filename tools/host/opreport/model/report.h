/* SPDX-License-Identifier: GPL-2.0 */
/* The counts that opreport collects from the samples, and that every format prints. */
#ifndef OPROFILE_HOST_OPREPORT_MODEL_REPORT_H
#define OPROFILE_HOST_OPREPORT_MODEL_REPORT_H

#include "tools/host/common/selection.h"
#include "tools/host/opreport/model/functions.h"
#include "tools/host/opreport/model/timeline.h"

enum sort_key { SORT_SAMPLE, SORT_IMAGE, SORT_APP, SORT_SYMBOL, SORT_DEBUG, SORT_VMA, SORT_KEYS };

enum tree_kind { NO_TREE, TREE_OF_CALLEES, TREE_OF_CALLERS };

struct report_options {
	bool symbols, callgraph, details, debug_info, children, lines;
	bool accumulated, global_percent, show_address, long_filenames;
	bool reverse, no_header;
	bool inlines;			/* inlined functions are frames of their own */
	bool no_inlines;		/* --no-inline was given */
	bool weight_given, weigh_by_period;	/* for folded stacks */
	enum tree_kind tree;

	OP_VEC(enum sort_key) sort;
	unsigned int separated;		/* a mask of enum op_axis */
	bool follow_recording;		/* also separate as the recorder's --separate did */
	bool stacks;			/* keep whole stacks, in each column's tree */
	bool timeline;			/* with stacks: also keep when and where each ran */
};

/* The key by which a column counts samples: the place where they fell. */
struct place {
	const char *app;		/* NULL when applications are merged */
	struct function *function;	/* NULL in the total of an application */
	uint64_t vaddr;			/* with --details or --lines; else 0 */
};

/* The key by which a column counts the edges of the call graph. */
struct call {
	const char *app;
	struct function *caller, *callee;
};

/* The key of a node in a tree of stacks. The node counts the stacks that end at it. */
struct node {
	uint64_t parent;		/* the parent's index plus one; 0 in a root */
	struct function *function;
	uint64_t vaddr;			/* with --debug-info; else 0 */
};

/* The two profiles of a comparison. A plain report has only NEW. */
enum side { NEW, OLD, SIDES };

/* One event, joined across all the recordings that have it. */
struct event {
	const struct op_event *first;
	size_t index;
	struct op_count total[SIDES];	/* includes what -i and -e leave out */
	/* In a comparison: the sum, over the same samples, of each one's period squared. */
	double squared_periods[SIDES];
};

/* The samples of one event or, with --separate, of one event on one CPU, process or thread. */
struct column {
	struct event *event;
	uint32_t cpu, tgid, tid;	/* 0 unless separated */
	const char *task_name;
	struct op_count total[SIDES];
	struct op_tally places[SIDES];
	struct op_tally calls;		/* with --callgraph */
	struct op_tally with_callees;	/* of places, with --children */
	struct op_tally tree;		/* of nodes, each after its parent */
	/*
	 * In a comparison the tree has the nodes of both profiles, and the counts of the
	 * new one. The old counts are here, by node index; see node_count().
	 */
	OP_VEC(struct op_count) old_tree;
	struct timeline timeline;
};

/* Takes each selected sample with its stack, for a format that writes samples and not totals. */
typedef void stack_taker(const struct event *event, const struct op_record *record,
			 const struct op_stack *stack, const struct op_sample_times *times);

struct report {
	struct report_options options;
	struct op_selection selections[SIDES];
	bool compares;			/* if false, only the NEW side is filled */
	struct functions functions;
	stack_taker *take_stack;	/* or NULL */

	OP_VEC(struct event *) events;
	OP_VEC(struct column *) columns;
	/* Counts of samples; a deep stack has at least one caller. */
	uint64_t stacks, cut_stacks, deep_stacks;
	/* False if perf or simpleperf walked every stack: they do not mark cuts. */
	bool cuts_marked;
};

/* Where callers count too, -i and -e choose which rows to print, and not which samples. */
static inline bool counts_every_sample(const struct report_options *options)
{
	return options->callgraph || options->children;
}

/* Compares two counts, for sorting the larger one first. */
static inline int larger_first(struct op_count a, struct op_count b)
{
	return op_compare(b.period, a.period) ?: op_compare(b.samples, a.samples);
}

/* Returns the total that is 100% in @column. */
static inline struct op_count report_total(const struct report *report,
					   const struct column *column, enum side side)
{
	return report->options.global_percent ? column->event->total[side] : column->total[side];
}

/* Returns the count of the stacks that end at a node of the column's tree. */
static inline struct op_count node_count(const struct column *column, size_t node, enum side side)
{
	if (side == NEW)
		return op_tally_row(&column->tree, node)->count;
	return node < column->old_tree.count ? column->old_tree.at[node] : (struct op_count){};
}

#endif /* OPROFILE_HOST_OPREPORT_MODEL_REPORT_H */
