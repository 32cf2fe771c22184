// SPDX-License-Identifier: GPL-2.0
/*
 * Knows which processes are counted, in a bitmap with one bit for each process id.
 *
 * With tracepoints, each new process inherits its parent's bit. Without them, one of perf's
 * software events reports the context switches, and nothing reports forks. A task's bit is
 * then worked out from its ancestors, each time that it leaves a CPU.
 */
#include <linux/mm.h>
#include <linux/perf_event.h>
#include <linux/pid_namespace.h>
#include <linux/slab.h>
#include <trace/events/sched.h>
#include <trace/events/task.h>

#include "driver/cpu/counted_tasks.h"
#include "driver/kernel/compat.h"
#include "driver/kernel/hooks.h"
#include "driver/kernel/memory.h"

#define SEES_FORKS	IS_ENABLED(CONFIG_TRACEPOINTS)

static unsigned long *counted;		/* NULL unless a process is followed */
static void (*on_leaving)(void);
static pid_t ancestor;
static u64 start_time;

static void on_fork(void *unused, OP_NEWTASK_ARGS)
{
	if (task->tgid != current->tgid)
		assign_bit(task->tgid, counted, test_bit(current->tgid, counted));
}

/* Runs in the scheduler, with the run queue locked. */
static void on_switch(void *unused, OP_SWITCH_ARGS)
{
	if (test_bit(prev->tgid, counted) != test_bit(next->tgid, counted))
		on_leaving();
}

static struct op_hook hooks[] = {
	{ "task_newtask", on_fork },
	{ "sched_switch", on_switch },
	{ }
};

static bool is_new_descendant(const struct task_struct *task)
{
	while (task->tgid != ancestor) {
		if (task->group_leader->start_time < start_time)
			return false;
		task = rcu_dereference(task->real_parent);
	}
	return true;
}

bool op_current_is_counted(void)
{
	if (!counted)
		return true;
	if (!SEES_FORKS) {
		rcu_read_lock();
		/* A task that has been reaped has no valid parent, and keeps its last bit. */
		if (pid_alive(current))
			assign_bit(current->tgid, counted, is_new_descendant(current));
		rcu_read_unlock();
	}
	return test_bit(current->tgid, counted);
}

#ifdef CONFIG_PERF_EVENTS
static DEFINE_PER_CPU(struct perf_event *, switch_events);

static void on_switch_event(struct perf_event *perf, struct perf_sample_data *data,
			    struct pt_regs *regs)
{
	on_leaving();
}

int op_counted_tasks_attach(struct op_run *run)
{
	/* perf never throttles a software event whose period is 1. */
	struct perf_event_attr attr = {
		.size = sizeof(attr), .type = PERF_TYPE_SOFTWARE,
		.config = PERF_COUNT_SW_CONTEXT_SWITCHES, .sample_period = 1, .pinned = 1,
	};
	struct perf_event *perf;

	if (!counted || SEES_FORKS)
		return 0;
	perf = perf_event_create_kernel_counter(&attr, smp_processor_id(), NULL, on_switch_event,
						NULL);
	if (IS_ERR(perf))
		return op_refuse(run, PTR_ERR(perf), "perf does not report context switches (error %ld)",
				 PTR_ERR(perf));
	this_cpu_write(switch_events, perf);
	return 0;
}

void op_counted_tasks_detach(void)
{
	struct perf_event *perf = this_cpu_xchg(switch_events, NULL);

	if (perf)
		perf_event_release_kernel(perf);
}
#else
int op_counted_tasks_attach(struct op_run *run) { return 0; }
void op_counted_tasks_detach(void) { }
#endif

static pid_t process_of(pid_t pid)
{
	const struct task_struct *task;

	rcu_read_lock();
	task = pid_task(find_pid_ns(pid, &init_pid_ns), PIDTYPE_PID);
	pid = task ? task->tgid : 0;
	rcu_read_unlock();
	return pid;
}

int op_counted_tasks_follow(struct op_run *run, void (*leaving)(void))
{
	int err;

	check_trace_callback_type_task_newtask(on_fork);
	check_trace_callback_type_sched_switch(on_switch);
	if (!run->counted_pid)
		return 0;
	if (!SEES_FORKS && !IS_ENABLED(CONFIG_PERF_EVENTS))
		return op_refuse(run, -EOPNOTSUPP,
				 "counting one process takes a kernel with TRACEPOINTS or PERF_EVENTS; count the whole system");
	ancestor = process_of(run->counted_pid);
	if (!ancestor)
		return op_refuse(run, -ESRCH, "count_pid is %d, and there is no such process",
				 run->counted_pid);
	counted = kvcalloc(BITS_TO_LONGS(PID_MAX_LIMIT), sizeof(long), OP_GFP);
	if (!counted)
		return op_refuse(run, -ENOMEM, "there is no memory");
	set_bit(ancestor, counted);
	on_leaving = leaving;
	start_time = ktime_get_ns();
	if (!SEES_FORKS) {
		op_remark(run, OP_WARNING,
			  "This kernel has no TRACEPOINTS, so a child is counted only while its parent lives, and one that never left the CPU before it exited may be missed.");
		return 0;
	}
	err = op_hooks_add(hooks);
	if (!err)
		return 0;
	op_counted_tasks_forget();
	return op_refuse(run, err, "the scheduler cannot be followed (error %d)", err);
}

void op_counted_tasks_forget(void)
{
	if (!counted)
		return;
	op_hooks_remove(hooks);
	kvfree(counted);
	counted = NULL;
}
