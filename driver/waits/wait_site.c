// SPDX-License-Identifier: GPL-2.0
/* Takes the stack of a thread that begins to wait, and writes its samples once the time is known. */
#include <linux/hash.h>
#include <linux/ktime.h>
#include <linux/mm.h>
#include <linux/ptrace.h>
#include <linux/sched/task_stack.h>
#include <linux/stacktrace.h>

#include "driver/buffer/stream.h"
#include "driver/run/arch.h"
#include "driver/sample/callchain.h"
#include "driver/waits/wait_pool.h"
#include "driver/waits/wait_site.h"

/* libc's wrappers have small frames, so this much of the stack reaches the program's own calls. */
#define HASHED_BYTES		256
#define MAX_KERNEL_FRAMES	40
/* Every wait ends in __schedule() and a wrapper such as schedule(), so those are left out. */
#define SCHEDULER_FRAMES	2

struct wait_sample {
	struct op_sample_record start;
	u64 period;
	u64 call_graph[];
};

static u32 mix(u32 hash, unsigned long word)
{
	return (hash + (u32)word) * GOLDEN_RATIO_32;
}

struct op_wait_place op_wait_place_here(void)
{
	struct pt_regs *regs = task_pt_regs(current);
	unsigned long words[HASHED_BYTES / sizeof(long)], sp = user_stack_pointer(regs);
	unsigned long code = current->mm->start_code, size = current->mm->end_code - code;
	size_t i, count = (sizeof(words) - op_arch_copy_from_user(words, sp, sizeof(words))) / sizeof(long);
	/* The hash is odd, and so differs from the fixed places. */
	struct op_wait_place place = {
		mix(mix(current->in_iowait, instruction_pointer(regs)), sp) | 1
	};

	for (i = 0; i < count; i++)
		if (unlikely(words[i] - code < size))
			place.callers = mix(place.callers, words[i]);
	return place;
}

static struct op_ring *wait_ring(void)
{
	return __this_cpu_read(op_channels.rings[OP_WAIT_RING]);
}

/* Returns room for a sample of any size, or NULL. A CPU that has just come online has no ring. */
static struct wait_sample *reserve(const struct op_run *run)
{
	return wait_ring() ? op_ring_reserve(wait_ring(), run->shapes[OP_WAIT_RING].max_record) : NULL;
}

static void build(struct wait_sample *sample, const struct op_run *run, const struct op_wait_stack *stack)
{
	u64 *end = sample->call_graph;

	sample->start = (struct op_sample_record){
		.header = { PERF_RECORD_SAMPLE, PERF_RECORD_MISC_KERNEL },
		.ip = stack->count ? stack->frames[0] : 0,
	};
	if (run->depth)
		end = op_callchain_store_wait(end, run, stack, &sample->start.header.misc);
	sample->start.header.size = (char *)end - (char *)sample;
}

/* Leaves the stack without kernel frames if the kernel's unwinder does not get past ours. */
static void walk_kernel(struct op_wait_stack *stack, unsigned long *frames, unsigned long scheduler,
			bool is_nested)
{
#ifdef CONFIG_STACKTRACE
	unsigned int count = stack_trace_save(frames, MAX_KERNEL_FRAMES, 0), first = 0;

	/* The lowest bit marks Thumb code, and only some unwinders clear it. */
	while (first < count && (frames[first] ^ scheduler) > 1)
		first++;
	first += is_nested + SCHEDULER_FRAMES;
	if (first >= count)
		return;
	stack->frames = frames + first;
	stack->count = count - first;
	stack->is_whole = count < MAX_KERNEL_FRAMES;
#endif
}

bool op_wait_site_take_stack(struct op_wait_site *site, const struct op_run *run,
			     unsigned long scheduler, bool is_nested)
{
	/* The free part of the ring serves as scratch space. */
	struct wait_sample *sample = reserve(run);
	struct op_wait_stack stack = { .is_of_current = true };
	unsigned long frames[MAX_KERNEL_FRAMES];
	struct op_wait_block *stored;

	if (!sample)
		return false;
	walk_kernel(&stack, frames, scheduler, is_nested);
	build(sample, run, &stack);
	stored = op_wait_store(sample, sample->start.header.size);
	if (!stored)
		return false;
	op_wait_free_list(site->sample);
	site->sample = stored;
	site->size = sample->start.header.size;
	site->is_fresh = true;
	return true;
}

static void write_sample(struct op_wait_site *site, const struct op_run *run, enum op_wait kind)
{
	struct wait_sample *sample = reserve(run);
	struct op_sample_record *start;
	bool lacks_rule;

	if (!sample)
		return;
	start = &sample->start;
	if (site->sample)
		op_wait_load(sample, site->sample, site->size);
	else
		build(sample, run, &(struct op_wait_stack){ });
	start->id = op_wait_event(run, kind)->id;
	start->pid = site->pid;
	start->tid = site->tid;
	start->time = ktime_get_mono_fast_ns();
	start->cpu = smp_processor_id();
	sample->period = site->waited[kind];
	site->waited[kind] = 0;
	/* The recorder looks the code up at this time, and may not remember when the wait began. */
	lacks_rule = start->header.misc & OP_MISC_RULE_MISSING;
	if (lacks_rule)
		((struct op_rule_miss *)((char *)sample + start->header.size) - 1)->time = start->time;
	__this_cpu_inc(op_channels.stats[OP_STAT_RECEIVED]);
	op_stream_commit(wait_ring(), start->header.size);
	if (lacks_rule && site->is_fresh)
		op_stream_wake();
	site->is_fresh = false;
}

void op_wait_site_report(struct op_wait_site *site, const struct op_run *run, u64 least)
{
	int kind;

	for (kind = 0; kind < OP_NR_WAITS; kind++)
		if (site->waited[kind] >= least)
			write_sample(site, run, kind);
}

void op_wait_lose(const struct op_run *run, enum op_wait kind)
{
	struct op_loss *loss = &this_cpu_ptr(&op_channels)->sample_loss[op_wait_event(run, kind)->index];

	WRITE_ONCE(loss->counted, loss->counted + 1);
	__this_cpu_inc(op_channels.stats[OP_STAT_RECEIVED]);
	__this_cpu_inc(op_channels.stats[OP_STAT_LOST]);
}

void op_wait_site_free(struct op_wait_site *site, const struct op_run *run)
{
	int kind;

	op_wait_site_report(site, run, 1);
	for (kind = 0; kind < OP_NR_WAITS; kind++)
		if (site->waited[kind])
			op_wait_lose(run, kind);
	op_wait_free_list(site->sample);
	op_wait_free(site);
}
