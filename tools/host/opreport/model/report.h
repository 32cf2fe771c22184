/* SPDX-License-Identifier: GPL-2.0 */
/* The sums that opreport collects, and the formats that print them. */
#ifndef OPROFILE_HOST_OPREPORT_MODEL_REPORT_H
#define OPROFILE_HOST_OPREPORT_MODEL_REPORT_H

#include "tools/host/common/selection.h"
#include "tools/host/opreport/model/functions.h"

enum sort_key { SORT_SAMPLE, SORT_IMAGE, SORT_APP, SORT_SYMBOL, SORT_DEBUG, SORT_VMA, SORT_KEYS };

struct report_options {
	bool symbols, callgraph, details, debug_info;
	bool accumulated, global_percent, show_address, long_filenames;
	bool reverse, no_header;

	OP_VEC(enum sort_key) sort;
	unsigned int separated;		/* of enum op_axis */
	bool follow_recording;		/* take `separated` from its note */
	bool stacks;			/* keep whole stacks */
};

/* Where samples fell. */
struct place {
	const char *app;		/* NULL when applications are merged */
	struct function *function;	/* NULL in the total of an application */
	uint64_t vaddr;			/* with --details; else 0 */
};

struct call {
	const char *app;
	struct function *caller, *callee;
};

/* In a tree of stacks. Its count is of the stacks that end in it. */
struct node {
	uint64_t parent;		/* that row's number plus one; 0 in a root */
	struct function *function;
	uint64_t vaddr;			/* with --debug-info; else 0 */
};

enum side { NEW, OLD, SIDES };

/* One event, in all recordings. */
struct event {
	const struct op_event *first;
	size_t index;
	struct op_count total[SIDES];	/* with what -i and -e leave out */
};

/* An event's samples, or those of one CPU, process or thread. */
struct column {
	struct event *event;
	uint32_t cpu, tgid, tid;	/* 0 unless separated */
	const char *task_name;
	struct op_count total[SIDES];
	struct op_tally places[SIDES];
	struct op_tally calls;		/* with --callgraph */
	struct op_tally tree;		/* of nodes, each after its parent */
};

struct report {
	struct report_options options;
	struct op_selection selections[SIDES];
	bool compares;			/* else only NEW is filled */
	struct functions functions;

	OP_VEC(struct event *) events;
	OP_VEC(struct column *) columns;
	uint64_t stacks, cut_stacks, deep_stacks;	/* in samples; deep ones have a caller */
	bool cuts_marked;		/* else another recorder walked them all */
};

/* What percentages in a column are of. */
static inline struct op_count report_total(const struct report *report,
					   const struct column *column, enum side side)
{
	return report->options.global_percent ? column->event->total[side] : column->total[side];
}

#endif /* OPROFILE_HOST_OPREPORT_MODEL_REPORT_H */
