// SPDX-License-Identifier: GPL-2.0
/* Attaches the table of waiting threads to the scheduler's tracepoints. */
#include <linux/ktime.h>
#include <linux/workqueue.h>
#include <trace/events/sched.h>
#include <trace/events/task.h>

#include "driver/kernel/compat.h"
#include "driver/kernel/hooks.h"
#include "driver/waits/wait_pool.h"
#include "driver/waits/waiters.h"
#include "driver/waits/waits.h"

#define REPORT_INTERVAL		HZ
/* A tracepoint calls its hooks directly, or from a loop of its own that is at most this long. */
#define MAX_ITERATOR_SIZE	256

static void report_periodically(struct work_struct *work);

static const struct op_run *active;	/* NULL while the hooks are to do nothing */
static bool is_prepared;
static unsigned long switch_iterator;
static u64 thinned_before;
static struct work_struct *review_work;	/* NULL once it has been scheduled */
static DECLARE_DELAYED_WORK(report_work, report_periodically);

/* Kernel threads mostly wait for work, which would bury the waits that matter. */
static bool is_followed(const struct task_struct *task)
{
	return !(task->flags & (PF_KTHREAD | PF_IO_WORKER | PF_EXITING));
}

/* Runs in @prev, with interrupts off and the run queue locked. */
static void on_switch(void *unused, OP_SWITCH_ARGS)
{
	const struct op_run *run = READ_ONCE(active);
	unsigned long caller = (unsigned long)__builtin_return_address(0);
	u64 now;

	if (!run)
		return;
	now = ktime_get_mono_fast_ns();
	if (is_followed(prev) && prev->mm)
		op_waiter_leaves(run, preempt || task_is_running(prev) ? OP_WAIT_RUNNABLE : OP_WAIT_ASLEEP,
				 now, caller, caller - switch_iterator < MAX_ITERATOR_SIZE);
	if (is_followed(next))
		op_waiter_runs(run, next, now);
}

static void on_wakeup(void *unused, struct task_struct *task)
{
	if (READ_ONCE(active) && is_followed(task))
		op_waiter_wakes(task);
}

static void on_exit(void *unused, OP_EXIT_ARGS)
{
	const struct op_run *run = READ_ONCE(active);

	if (run)
		op_waiter_forget(run);
}

/* After an exec, readers would name the old stacks from the new program. */
static void on_rename(void *unused, struct task_struct *task, const char *new_name)
{
	const struct op_run *run = READ_ONCE(active);

	if (run && task == current && task->in_execve)
		op_waiter_forget(run);
}

static struct op_hook hooks[] = {
	{ "sched_switch", on_switch },
	{ "sched_wakeup", on_wakeup },
	{ "sched_process_exit", on_exit },
	{ "task_rename", on_rename },
	{ }
};

static u64 thinned_waits(void)
{
	u64 total = 0;
	int cpu;

	for_each_possible_cpu(cpu)
		total += op_channel_stat(cpu, OP_STAT_WAIT_THINNED);
	return total;
}

static void report_periodically(struct work_struct *work)
{
	op_waiters_report(active);
	if (review_work && thinned_waits() != thinned_before) {
		schedule_work(review_work);
		review_work = NULL;
	}
	schedule_delayed_work(&report_work, REPORT_INTERVAL);
}

int op_waits_prepare(struct op_run *run, struct work_struct *review)
{
	int err;

	check_trace_callback_type_sched_switch(on_switch);
	check_trace_callback_type_sched_wakeup(on_wakeup);
	check_trace_callback_type_sched_process_exit(on_exit);
	check_trace_callback_type_task_rename(on_rename);
	if (!run->off_cpu)
		return 0;
	if (op_wait_pool_create())
		return op_refuse(run, -ENOMEM, "there is no memory for the stacks of waiting threads");
	op_waiters_init();
	is_prepared = true;
	review_work = review;
	err = op_hooks_add(hooks);
	if (err) {
		op_waits_stop();
		return op_refuse(run, err, "the scheduler cannot be followed (error %d)", err);
	}
	switch_iterator = (unsigned long)hooks[0].tracepoint->iterator;
	if (!IS_ENABLED(CONFIG_STACKTRACE))
		op_remark(run, OP_WARNING, "This kernel has no STACKTRACE, so waits lack their kernel frames.");
	return 0;
}

void op_waits_start(const struct op_run *run)
{
	if (!is_prepared)
		return;
	thinned_before = thinned_waits();
	/* The hooks reach everything through this pointer, which orders their reads after it. */
	smp_store_release(&active, run);
	schedule_delayed_work(&report_work, REPORT_INTERVAL);
}

void op_waits_review(struct op_run *run)
{
	if (active && thinned_waits() != thinned_before)
		op_remark(run, OP_SUBSTITUTION,
			  "Waits were thinned: threads switched too often for every stack to be taken. All time is counted. Such a wait is added to the last stack from the same place in its thread, or else has no stack.");
}

void op_waits_stop(void)
{
	const struct op_run *run = active;
	u64 end = ktime_get_mono_fast_ns();

	if (!is_prepared)
		return;
	cancel_delayed_work_sync(&report_work);
	WRITE_ONCE(active, NULL);
	op_hooks_remove(hooks);
	if (run)
		op_waiters_finish(run, end);
	op_wait_pool_destroy();
	is_prepared = false;
}
