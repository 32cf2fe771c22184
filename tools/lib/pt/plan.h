/* SPDX-License-Identifier: GPL-2.0 */
/* The steps of decoding one thread: its blocks in order, and the items between them. */
#ifndef OPROFILE_LIB_PT_PLAN_H
#define OPROFILE_LIB_PT_PLAN_H

#include "tools/lib/pt/bundle.h"
#include "tools/lib/pt/item.h"

struct op_pt_step {
	const struct op_pt_trace *trace;
	const struct op_pt_block *block;	/* if NULL, the step is its item */
	struct op_pt_item item;			/* without an id */
};

struct op_pt_plan {
	OP_VEC(struct op_pt_step) steps;
};

/* Release the result with free(plan.steps.at). */
struct op_pt_plan op_pt_plan(const struct op_pt_thread *thread);

#endif /* OPROFILE_LIB_PT_PLAN_H */
