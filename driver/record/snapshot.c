// SPDX-License-Identifier: GPL-2.0
/* Encodes records for the kernel's text and for the processes that exist at a start. */
#include <linux/bsearch.h>
#include <linux/ktime.h>
#include <linux/mm.h>
#include <linux/pid.h>
#include <linux/pid_namespace.h>
#include <linux/sched/mm.h>
#include <linux/sched/signal.h>
#include <linux/slab.h>

#include "driver/kernel/memory.h"
#include "driver/record/file_name.h"
#include "driver/record/mapping.h"
#include "driver/record/snapshot.h"

/* One process running one program. The pid comes first, since the list is sorted by it. */
struct program {
	u64 pid, start_time, exec_id;
};

/* The programs that ran at the last stop, which is when the stream last heard of them. */
static struct op_blob known_programs;

static struct program program_of(const struct task_struct *task)
{
	return (struct program){ task->pid, task->start_time, READ_ONCE(task->self_exec_id) };
}

static int compare_pids(const void *a, const void *b)
{
	return (int)((const struct program *)a)->pid - (int)((const struct program *)b)->pid;
}

/*
 * Whether readers may have this pid down as another program, because the process called
 * exec, or took over the pid, while sampling was off. In doubt the answer is yes, which is
 * harmless: readers then drop the process's mappings, and the snapshot lists them again.
 */
static bool runs_new_program(const struct task_struct *task)
{
	struct program now = program_of(task);
	const struct program *known = bsearch(&now, known_programs.data,
					      known_programs.length / sizeof(now), sizeof(now),
					      compare_pids);

	return !known || memcmp(known, &now, sizeof(now)) || task->in_execve;
}

static void add_mapping(struct op_blob *blob, const struct op_origin *origin,
			const struct op_mapping *mapping)
{
	void *to = op_blob_append(blob, op_mmap2_size(mapping));

	if (to)
		op_encode_mmap2(to, origin, mapping);
}

static int add_address_space(struct op_blob *blob, const struct op_origin *origin,
			     struct mm_struct *mm, char *path)
{
	struct op_mapping mapping;
	struct vm_area_struct *vma;

	if (mmap_read_lock_killable(mm))
		return -EINTR;
	for (vma = find_vma(mm, 0); vma; vma = find_vma(mm, vma->vm_end)) {
		if (!op_vma_is_wanted(vma))
			continue;
		mapping = (struct op_mapping){ };
		op_describe_vma(&mapping, vma);
		if (vma->vm_file)
			op_name_file(&mapping, vma->vm_file, path);
		add_mapping(blob, origin, &mapping);
	}
	mmap_read_unlock(mm);

	if (op_describe_gate(&mapping))
		add_mapping(blob, origin, &mapping);
	return 0;
}

/*
 * Whether to list the process's mappings under this thread. The leader does that, unless
 * it has exited before its threads; then each of them does.
 */
static bool speaks_for_process(struct task_struct *task)
{
	bool speaks;

	rcu_read_lock();
	speaks = thread_group_leader(task) ||
		 (pid_alive(task) && !READ_ONCE(task->group_leader->mm));
	rcu_read_unlock();
	return speaks;
}

static int add_task(struct op_blob *blob, struct task_struct *task, u64 time, bool after_gap,
		    char *path)
{
	struct op_origin origin = { .pid = task->tgid, .tid = task->pid, .time = time };
	char name[TASK_COMM_LEN];
	struct mm_struct *mm;
	void *to;
	int err;

	/*
	 * This task forked after the start, so the stream has a FORK record for it. Stamp
	 * its name and mappings later than that record, or readers replace them with the
	 * parent's.
	 */
	if (task->start_time >= time)
		origin.time = ktime_get_mono_fast_ns();
	get_task_comm(name, task);
	to = op_blob_append(blob, op_comm_size(name));
	if (!to)
		return -ENOMEM;
	op_encode_comm(to, &origin, name,
		       after_gap && task->pid == task->tgid && READ_ONCE(task->mm) &&
		       runs_new_program(task));

	mm = speaks_for_process(task) ? get_task_mm(task) : NULL;
	if (!mm)
		return 0;
	err = add_address_space(blob, &origin, mm, path);
	mmput(mm);
	return err;
}

/* Returns, with a reference, the task with the lowest pid from *@id up, and advances *@id. */
static struct task_struct *find_task_from(int *id)
{
	struct task_struct *task = NULL;
	struct pid *pid;

	rcu_read_lock();
	/* This is all that find_ge_pid() does, and older kernels do not export it. */
	while (!task && (pid = idr_get_next(&init_pid_ns.idr, id))) {
		++*id;
		task = get_pid_task(pid, PIDTYPE_PID);
	}
	rcu_read_unlock();
	return task;
}

/* Call at a stop, before the hooks are removed, if a later run may continue the stream. */
void op_snapshot_remember(void)
{
	struct program *program;
	struct task_struct *task;
	int id = 1;

	op_snapshot_forget();
	while ((task = find_task_from(&id))) {
		program = task->pid == task->tgid ?
			  op_blob_append(&known_programs, sizeof(*program)) : NULL;
		if (program)
			*program = program_of(task);
		put_task_struct(task);
		cond_resched();
	}
}

void op_snapshot_forget(void)
{
	op_blob_free(&known_programs);
}

/*
 * The records are stamped with @time, which must be from before the side-band hooks began
 * to report to this stream. A change that happens during the walk then has a later time,
 * so readers apply it after the snapshot and end up with the right state.
 * @after_gap says that the stream holds an earlier run, and has missed what happened since.
 */
int op_snapshot(struct op_blob *blob, u64 time, bool after_gap)
{
	struct op_origin kernel = { .pid = OP_KERNEL_PID, .time = time };
	char *path = kmalloc(PATH_MAX, OP_GFP);
	struct op_mapping mapping;
	struct task_struct *task;
	int id = 1, err = 0;

	if (!path)
		return -ENOMEM;
	op_describe_kernel(&mapping);
	add_mapping(blob, &kernel, &mapping);

	while (!err && (task = find_task_from(&id))) {
		err = add_task(blob, task, time, after_gap, path);
		put_task_struct(task);
		cond_resched();
	}
	kfree(path);
	return err ?: blob->failed ? -ENOMEM : 0;
}
