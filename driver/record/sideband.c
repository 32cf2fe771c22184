// SPDX-License-Identifier: GPL-2.0
/*
 * Writes the side-band records: forks, execs, renames, exits and new mappings, which
 * readers need to name the samples.
 *
 * The hooks run in the task concerned, before it can execute the new code, so even the
 * shortest process is reported. They never nest and they write with preemption off, so
 * each CPU's ring has only one producer.
 */
#include <linux/kprobes.h>
#include <linux/ktime.h>
#include <linux/mm.h>
#include <trace/events/sched.h>
#include <trace/events/task.h>

#include "driver/buffer/stream.h"
#include "driver/kernel/compat.h"
#include "driver/record/mapping.h"
#include "driver/record/sideband.h"
#include "driver/run/arch.h"
#include "driver/trace/trace.h"

static char __percpu *paths;

static void count_loss(unsigned long records)
{
	struct op_channel *channel = this_cpu_ptr(&op_channels);

	WRITE_ONCE(channel->sideband_loss.counted, channel->sideband_loss.counted + records);
	channel->stats[OP_STAT_SIDEBAND_LOST] += records;
	trace_sideband_loss(records);
}

/* Returns NULL, and counts a loss, if the ring is full or the CPU is too new to have one. */
static void *reserve(size_t size)
{
	struct op_ring *ring = __this_cpu_read(op_channels.rings[OP_SIDEBAND_RING]);
	void *to = ring ? op_ring_reserve(ring, size) : NULL;

	if (!to)
		count_loss(1);
	return to;
}

static void commit(size_t size)
{
	op_stream_commit(__this_cpu_read(op_channels.rings[OP_SIDEBAND_RING]), size);
}

/*
 * Reads the clock, possibly inside a kprobe handler. While port I/O is traced, the clock
 * may be a probed port. Kprobes allows that second level of probe, but hits BUG() on a
 * third, which an NMI sample would cause by reading the clock too. So the flag makes
 * op_sample() count such a sample as lost.
 */
static u64 read_clock(void)
{
	u64 now;

	this_cpu_write(op_channels.clock_is_off_limits, READ_ONCE(op_clock_may_be_probed));
	now = ktime_get_mono_fast_ns();
	this_cpu_write(op_channels.clock_is_off_limits, false);
	return now;
}

static struct op_origin origin_of(const struct task_struct *task)
{
	return (struct op_origin){
		.pid = task ? task->tgid : OP_KERNEL_PID,
		.tid = task ? task->pid : 0,
		.cpu = smp_processor_id(),
		.time = read_clock(),
	};
}

/* @task is NULL for a mapping of the kernel. */
static void __maybe_unused report_mapping(const struct task_struct *task,
					  const struct op_mapping *mapping)
{
	struct op_origin origin = origin_of(task);
	size_t size = op_mmap2_size(mapping);
	void *to = reserve(size);

	if (!to)
		return;
	op_encode_mmap2(to, &origin, mapping);
	commit(size);
}

#ifdef CONFIG_TRACEPOINTS
static void report_task(u32 type, const struct task_struct *task, u32 ppid, u32 ptid)
{
	struct op_task_record *record;
	struct op_origin origin;

	preempt_disable();
	origin = origin_of(task);
	record = reserve(sizeof(*record));
	if (record) {
		op_encode_task(record, type, &origin, ppid, ptid);
		commit(sizeof(*record));
	}
	preempt_enable();
}

static void on_fork(void *unused, OP_NEWTASK_ARGS)
{
	report_task(PERF_RECORD_FORK, task, current->tgid, current->pid);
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
	origin = origin_of(task);
	to = reserve(op_comm_size(name));
	if (to) {
		op_encode_comm(to, &origin, name, exec);
		commit(op_comm_size(name));
	}
	if (exec && op_describe_gate(&gate))
		report_mapping(task, &gate);
	preempt_enable();
}

/* These tracepoints are not exported, so they are found by name. */
static struct task_hook {
	const char *name;
	void *function;
	struct tracepoint *tracepoint;
	bool registered;
} task_hooks[] = {
	{ "task_newtask", on_fork },
	{ "task_rename", on_rename },
	{ "sched_process_exit", on_exit },
};

#define for_each_task_hook(hook) \
	for (hook = task_hooks; hook < task_hooks + ARRAY_SIZE(task_hooks); hook++)

static void match_tracepoint(struct tracepoint *tracepoint, void *unused)
{
	struct task_hook *hook;

	for_each_task_hook(hook)
		if (!strcmp(tracepoint->name, hook->name))
			hook->tracepoint = tracepoint;
}

static int hook_tasks(void)
{
	struct task_hook *hook;
	int err;

	check_trace_callback_type_task_newtask(on_fork);
	check_trace_callback_type_task_rename(on_rename);
	check_trace_callback_type_sched_process_exit(on_exit);

	if (!task_hooks[0].tracepoint)
		for_each_kernel_tracepoint(match_tracepoint, NULL);
	for_each_task_hook(hook) {
		if (!hook->tracepoint)
			return -ENOENT;
		err = tracepoint_probe_register(hook->tracepoint, hook->function, NULL);
		if (err)
			return err;
		hook->registered = true;
	}
	return 0;
}

static void unhook_tasks(void)
{
	struct task_hook *hook;

	for_each_task_hook(hook) {
		if (hook->registered)
			tracepoint_probe_unregister(hook->tracepoint, hook->function, NULL);
		hook->registered = false;
	}
	tracepoint_synchronize_unregister();
}
#else
static int hook_tasks(void) { return -ENOENT; }
static void unhook_tasks(void) { }
#endif

#ifdef CONFIG_KRETPROBES
static void report_vma(struct vm_area_struct *vma)
{
	struct op_mapping mapping;

	if (!vma || !op_vma_is_wanted(vma))
		return;
	op_describe_vma(&mapping, vma, this_cpu_ptr(paths));
	report_mapping(current, &mapping);
}

static int on_mmap(struct kprobe *probe, struct pt_regs *regs)
{
	report_vma((struct vm_area_struct *)op_arch_first_argument(regs));
	return 0;
}

static int on_move(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	report_vma((struct vm_area_struct *)regs_return_value(regs));
	return 0;
}

static struct kprobe mmap_probe;
static struct kretprobe move_probe;
static bool mmap_probed, move_probed;

/*
 * There is no tracepoint for new mappings, so kprobes are used. The kernel calls
 * perf_event_mmap() for each new mapping, whether or not perf is in use. The exception is
 * a mapping that mremap() moves, which is caught as copy_vma() returns.
 */
static int hook_mappings(void)
{
	int err;

	mmap_probe = (struct kprobe){ .symbol_name = "perf_event_mmap", .pre_handler = on_mmap };
	err = register_kprobe(&mmap_probe);
	mmap_probed = !err;
	if (err)
		return err;

	move_probe = (struct kretprobe){ .kp.symbol_name = "copy_vma", .handler = on_move };
	err = register_kretprobe(&move_probe);
	move_probed = !err;
	return err;
}

static void unhook_mappings(void)
{
	unsigned long missed = 0;

	if (mmap_probed) {
		unregister_kprobe(&mmap_probe);
		missed += mmap_probe.nmissed;
	}
	if (move_probed) {
		unregister_kretprobe(&move_probe);
		missed += move_probe.nmissed;
	}
	mmap_probed = false;
	move_probed = false;
	if (missed) {
		preempt_disable();
		count_loss(missed);
		preempt_enable();
	}
}
#else
static int hook_mappings(void) { return -ENOENT; }
static void unhook_mappings(void) { }
#endif

static int on_module(struct notifier_block *block, unsigned long state, void *mod)
{
	struct op_mapping mapping;

	if (IS_ENABLED(CONFIG_MODULES) && state == MODULE_STATE_COMING) {
		preempt_disable();
		op_describe_module(&mapping, mod, this_cpu_ptr(paths));
		report_mapping(NULL, &mapping);
		preempt_enable();
	}
	return NOTIFY_DONE;
}

static struct notifier_block module_hook = { .notifier_call = on_module };

void op_sideband_stop(void)
{
	unregister_module_notifier(&module_hook);
	unhook_mappings();
	unhook_tasks();
}

int op_sideband_start(bool *complete)
{
	int tasks = hook_tasks(), mappings = hook_mappings();

	register_module_notifier(&module_hook);
	if (tasks == -ENOMEM || mappings == -ENOMEM) {
		op_sideband_stop();
		return -ENOMEM;
	}
	*complete = !tasks && !mappings;
	return 0;
}

int op_sideband_init(void)
{
	paths = __alloc_percpu(PATH_MAX, 1);
	return paths ? 0 : -ENOMEM;
}

void op_sideband_exit(void)
{
	free_percpu(paths);
}
