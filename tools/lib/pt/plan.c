// SPDX-License-Identifier: GPL-2.0
/* Lists a thread's blocks in time order, with items for CPU changes and gaps between them. */
#include "tools/lib/pt/plan.h"

static void add_block(struct op_pt_plan *plan, const struct op_pt_trace *trace,
		      const struct op_pt_block *block)
{
	op_push(&plan->steps) = (struct op_pt_step){ trace, block };
}

static void add_item(struct op_pt_plan *plan, const struct op_pt_execution *execution,
		     enum op_pt_item_kind kind, const char *text, uint64_t tsc)
{
	op_push(&plan->steps) = (struct op_pt_step){
		.item = {
			.tsc = tsc,
			.text = text,
			.cpu = execution->cpu->id,
			.kind = kind,
			.changes_cpu = kind == OP_PT_EVENT,
		},
	};
}

/*
 * Adds the steps of one execution. Gaps count as errors only after the thread's first
 * block (*@has_begun): earlier data were simply overwritten in the trace buffers.
 */
static void add_execution(struct op_pt_plan *plan, const struct op_pt_thread *thread, size_t index,
			  bool *has_begun)
{
	const struct op_pt_execution *execution = thread->executions.at[index];
	bool at_very_end = index + 1 == thread->executions.count && execution->end == UINT64_MAX;
	uint64_t start = execution->has_start ? execution->start : OP_PT_NO_TSC;

	if (!index || thread->executions.at[index - 1]->cpu != execution->cpu)
		add_item(plan, execution, OP_PT_EVENT, OP_PT_CPU_CHANGED, start);
	if (*has_begun && !execution->blocks.count)
		add_item(plan, execution, OP_PT_ERROR, "no trace data for an execution", start);
	if (*has_begun && !execution->has_start)
		add_item(plan, execution, OP_PT_ERROR, "missing context switch in", start);
	for (size_t i = 0; i < execution->blocks.count; i++) {
		add_block(plan, &execution->cpu->trace, execution->blocks.at[i]);
		*has_begun = true;
	}
	if (*has_begun && !execution->has_end && !at_very_end)
		add_item(plan, execution, OP_PT_ERROR, "missing context switch out", OP_PT_NO_TSC);
}

struct op_pt_plan op_pt_plan(const struct op_pt_thread *thread)
{
	struct op_pt_plan plan = {};
	bool has_begun = false;

	for (size_t i = 0; i < thread->trace.blocks.count; i++)
		add_block(&plan, &thread->trace, &thread->trace.blocks.at[i]);
	for (size_t i = 0; i < thread->executions.count; i++)
		add_execution(&plan, thread, i, &has_begun);
	return plan;
}
