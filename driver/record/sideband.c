// SPDX-License-Identifier: GPL-2.0
/*
 * Writes the side-band records: forks, execs, renames, exits and new mappings, which
 * readers need to name the samples.
 *
 * The hooks run in the task concerned, before it can execute the new code, so even the
 * shortest process is reported. mapping_hook.c has those for mappings.
 */
#include <trace/events/sched.h>
#include <trace/events/task.h>

#include "driver/kernel/compat.h"
#include "driver/kernel/hooks.h"
#include "driver/record/mapping.h"
#include "driver/record/mapping_hook.h"
#include "driver/record/sideband.h"
#include "driver/record/sideband_ring.h"
#include "driver/rules/epoch.h"

#ifdef CONFIG_TRACEPOINTS
static void report_task(u32 type, const struct task_struct *task, u32 ppid, u32 ptid)
{
	struct op_task_record *record;
	struct op_origin origin;

	preempt_disable();
	origin = op_origin_of(task);
	record = op_sideband_reserve(sizeof(*record));
	if (record) {
		op_encode_task(record, type, &origin, ppid, ptid);
		op_sideband_commit(sizeof(*record));
	}
	preempt_enable();
}

static void on_fork(void *unused, OP_NEWTASK_ARGS)
{
	report_task(PERF_RECORD_FORK, task, current->tgid, current->pid);
	if (task->mm && task->mm != current->mm)
		op_begin_epoch(task->mm);
}

static void on_exit(void *unused, OP_EXIT_ARGS)
{
	u32 ppid = task_ppid_nr(task);

	report_task(PERF_RECORD_EXIT, task, ppid, ppid);
}

/*
 * Also reports execs. An exec renames the task before it maps the new image, which is the
 * order that readers need; the sched_process_exec tracepoint fires only after the
 * mappings.
 */
static void on_rename(void *unused, struct task_struct *task, const char *new_name)
{
	bool exec = task == current && task->in_execve;
	char name[TASK_COMM_LEN];
	struct op_mapping gate;
	struct op_origin origin;
	void *to;

	strscpy(name, new_name, sizeof(name));
	preempt_disable();
	origin = op_origin_of(task);
	to = op_sideband_reserve(op_comm_size(name));
	if (to) {
		op_encode_comm(to, &origin, name, exec);
		op_sideband_commit(op_comm_size(name));
	}
	if (exec && op_describe_gate(&gate))
		op_sideband_mapping(&origin, &gate);
	preempt_enable();
}

static struct op_hook task_hooks[] = {
	{ "task_newtask", on_fork },
	{ "task_rename", on_rename },
	{ "sched_process_exit", on_exit },
	{ }
};

static int hook_tasks(void)
{
	check_trace_callback_type_task_newtask(on_fork);
	check_trace_callback_type_task_rename(on_rename);
	check_trace_callback_type_sched_process_exit(on_exit);
	return op_hooks_add(task_hooks);
}

static void unhook_tasks(void)
{
	op_hooks_remove(task_hooks);
}
#else
static int hook_tasks(void) { return -ENOENT; }
static void unhook_tasks(void) { }
#endif

void op_sideband_stop(void)
{
	op_mapping_hook_stop();
	unhook_tasks();
}

int op_sideband_start(bool *complete)
{
	int tasks = hook_tasks(), mappings = op_mapping_hook_start();

	/* Code may have changed unseen while the hooks were off. */
	op_begin_all_epochs();
	if (tasks == -ENOMEM || mappings == -ENOMEM) {
		op_sideband_stop();
		return -ENOMEM;
	}
	*complete = !tasks && !mappings;
	return 0;
}
