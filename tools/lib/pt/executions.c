// SPDX-License-Identifier: GPL-2.0
/* Divides the CPUs' traces among the threads, by the times of their context switches. */
#include "tools/lib/pt/bundle.h"

#include "tools/lib/base/stopwatch.h"

#define HOST_IS_BIG_ENDIAN	(__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)

/*
 * Converts perf's time to a TSC, modulo 2^64, by the formula at time_zero in
 * <linux/perf_event.h>.
 */
static uint64_t to_tsc(const struct op_pt_clock *clock, uint64_t nanoseconds)
{
	uint64_t time = nanoseconds - clock->zero;

	return (time / clock->multiplier << clock->shift) +
	       (time % clock->multiplier << clock->shift) / clock->multiplier;
}

/* Returns what is wrong with the record, or NULL. */
static const char *add_switch(const struct op_pt_bundle *bundle, struct op_pt_cpu *cpu,
			      struct op_pt_switch *record, struct op_cursor body)
{
	op_u64(&body);		/* the other task */
	record->pid = op_u32(&body);
	record->tid = op_u32(&body);
	record->tsc = to_tsc(&bundle->clock, op_u64(&body));
	if (body.failed)
		return "is too short";
	if (cpu->switches.count && record->tsc <= cpu->switches.at[cpu->switches.count - 1].tsc)
		return "is not later than the one before";
	op_push(&cpu->switches) = *record;
	return NULL;
}

static int read_switches(const struct op_pt_bundle *bundle, struct op_pt_cpu *cpu,
			 struct op_error *error)
{
	const struct op_pt_file *file = &cpu->switch_file;
	struct op_cursor rest = op_cursor(file->data, file->size, HOST_IS_BIG_ENDIAN);

	while (rest.left) {
		struct op_pt_switch record = { .offset = file->size - rest.left };
		uint32_t type = op_u32(&rest);
		const char *problem = NULL;
		struct op_cursor body;

		record.out = op_u16(&rest) & PERF_RECORD_MISC_SWITCH_OUT;
		record.size = op_u16(&rest);
		if (!rest.failed && record.size < sizeof(struct perf_event_header))
			problem = "has an impossible size";
		body = op_take_cursor(&rest, record.size - sizeof(struct perf_event_header));
		if (!problem && !rest.failed && type == PERF_RECORD_SWITCH_CPU_WIDE)
			problem = add_switch(bundle, cpu, &record, body);
		if (problem)
			return op_fail(error, "%s: the record at offset %zu %s", file->path,
				       record.offset, problem);
	}
	if (rest.failed)
		op_notify(bundle->recording, OP_NOTICE_INPUT,
			  "%s ends within a record, which is ignored", file->path);
	return 0;
}

/* Adds the execution that the switch at @index starts or ends. Its other end is left open. */
static struct op_pt_execution *add_execution(struct op_pt_cpu *cpu, size_t index)
{
	const struct op_pt_switch *record = &cpu->switches.at[index];

	op_push(&cpu->executions) = (struct op_pt_execution){
		.start = record->out ? 0 : record->tsc,
		.end = record->out ? record->tsc : UINT64_MAX,
		.has_start = !record->out,
		.has_end = record->out,
		.pid = record->pid,
		.tid = record->tid,
		.cpu = cpu,
		.first_switch = index,
		.last_switch = index,
	};
	return &cpu->executions.at[cpu->executions.count - 1];
}

static void find_executions(struct op_pt_cpu *cpu)
{
	struct op_pt_execution *running = NULL, *added;

	for (size_t i = 0; i < cpu->switches.count; i++) {
		const struct op_pt_switch *record = &cpu->switches.at[i];
		bool completes = running && record->out && record->pid == running->pid &&
				 record->tid == running->tid;

		if (running) {
			running->end = completes ? record->tsc : record->tsc - 1;
			running->has_end = completes;
			running->last_switch = i;
			running = NULL;
		}
		if (completes)
			continue;
		added = add_execution(cpu, i);
		if (!record->out) {
			running = added;
		} else if (i) {
			added->start = record[-1].tsc + 1;
			added->first_switch = i - 1;
		}
	}
}

static void attribute_blocks(struct op_pt_bundle *bundle, struct op_pt_cpu *cpu)
{
	for (size_t i = 0; i < cpu->trace.blocks.count; i++) {
		struct op_pt_block *block = &cpu->trace.blocks.at[i];
		size_t ended = op_count_up_to(cpu->executions.at, cpu->executions.count,
					      sizeof(*cpu->executions.at), block->tsc);

		if (!block->has_tsc)
			op_notify(bundle->recording, OP_NOTICE_INPUT,
				  "%s has PSB blocks without a TSC, which no thread can be given",
				  cpu->trace.file.path);
		if (block->has_tsc && ended < cpu->executions.count &&
		    cpu->executions.at[ended].start < block->tsc) {
			block->owner = &cpu->executions.at[ended];
			op_push(&cpu->executions.at[ended].blocks) = block;
		} else {
			bundle->unattributed_blocks++;
		}
	}
	bundle->blocks += cpu->trace.blocks.count;
}

static void give_to_threads(struct op_pt_bundle *bundle, const struct op_pt_cpu *cpu)
{
	for (size_t i = 0; i < cpu->executions.count; i++) {
		const struct op_pt_execution *execution = &cpu->executions.at[i];
		struct op_pt_thread *thread = op_hash_get(&bundle->threads_by_tid, execution->tid);
		const struct op_pt_process *process =
			op_hash_get(&bundle->processes_by_pid, execution->pid);

		if (!thread && process)
			thread = op_pt_add_thread(bundle, process, execution->tid);
		if (thread)
			op_push(&thread->executions) = execution;
	}
	bundle->executions += cpu->executions.count;
}

static uint64_t first_known_tsc(const struct op_pt_execution *execution)
{
	if (execution->blocks.count)
		return execution->blocks.at[0]->tsc;
	return execution->has_start ? execution->start : execution->end;
}

static int compare_executions(const void *first, const void *second)
{
	const struct op_pt_execution *const *a = first, *const *b = second;

	return op_compare(first_known_tsc(*a), first_known_tsc(*b)) ?:
	       op_compare((*a)->cpu->id, (*b)->cpu->id);
}

int op_pt_correlate(struct op_pt_bundle *bundle, struct op_error *error)
{
	double start = op_seconds();

	for (size_t i = 0; i < bundle->cpus.count; i++) {
		struct op_pt_cpu *cpu = bundle->cpus.at[i];

		if (read_switches(bundle, cpu, error))
			return -1;
		find_executions(cpu);
		op_pt_split(bundle, &cpu->trace);
		attribute_blocks(bundle, cpu);
		give_to_threads(bundle, cpu);
	}
	for (size_t i = 0; i < bundle->threads.count; i++) {
		struct op_pt_thread *thread = bundle->threads.at[i];

		op_sort(thread->executions.at, thread->executions.count, sizeof(void *),
			compare_executions);
	}
	bundle->correlation_seconds = op_seconds() - start;
	return 0;
}
