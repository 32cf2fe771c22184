// SPDX-License-Identifier: GPL-2.0
/*
 * Reports each new mapping of a user process.
 *
 * There is no tracepoint for that, so kprobes are used. The kernel calls perf_event_mmap()
 * for each new mapping, whether or not perf is in use. The exception is a mapping that
 * mremap() moves, which is caught as copy_vma() returns.
 */
#include <linux/kprobes.h>
#include <linux/mm.h>

#include "driver/kernel/memory.h"
#include "driver/record/file_name.h"
#include "driver/record/late_names.h"
#include "driver/record/mapping.h"
#include "driver/record/mapping_hook.h"
#include "driver/record/other_root.h"
#include "driver/record/sideband_ring.h"
#include "driver/rules/epoch.h"
#include "driver/run/arch.h"

static struct op_name_cache __percpu *names;
static struct kprobe mmap_probe;
static struct kretprobe move_probe;
static bool mmap_probed, move_probed;
static unsigned long reported_misses;

/* Kept out of line, so that other mappings do not pay for zeroing the buffer. */
static noinline void report_with_build_id(const struct op_origin *origin,
					  struct op_mapping *mapping, struct file *file)
{
	u8 build_id[OP_BUILD_ID_MAX];

	op_other_root_add_build_id(mapping, file, build_id);
	op_sideband_mapping(origin, mapping);
}

static void report_vma(struct vm_area_struct *vma)
{
	struct op_origin origin = op_origin_of(current);
	struct op_mapping mapping = { };

	op_describe_vma(&mapping, vma);
	mapping.other_root = op_has_other_root();
	if (vma->vm_file && IS_ENABLED(CONFIG_PREEMPT_RT))
		return op_name_later(&origin, &mapping, vma->vm_file);
	if (vma->vm_file)
		op_name_file_cached(&mapping, vma->vm_file, this_cpu_ptr(names));
	if (vma->vm_file && mapping.other_root)
		return report_with_build_id(&origin, &mapping, vma->vm_file);
	op_sideband_mapping(&origin, &mapping);
	if (!vma->vm_file && op_other_root_is_urgent(&mapping))
		op_stream_wake();
}

/*
 * Every new mapping comes here, in the task that made it and before that can run the code.
 * The mmap lock is held for writing. Preemption is off, and on ARM interrupts are too.
 */
static void on_new_vma(struct vm_area_struct *vma)
{
	if (!vma || !op_vma_is_wanted(vma))
		return;
	report_vma(vma);
	if (vma->vm_flags & VM_EXEC)
		op_begin_epoch(vma->vm_mm);
}

static int on_mmap(struct kprobe *probe, struct pt_regs *regs)
{
	on_new_vma((struct vm_area_struct *)op_arch_first_argument(regs));
	return 0;
}

static int on_move(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	on_new_vma((struct vm_area_struct *)regs_return_value(regs));
	return 0;
}

/*
 * The kernel skips a probe that is hit inside another probe's handler, or whose return
 * slots are all in use, and only counts that. Each miss may be a lost mapping.
 */
static void report_misses(void)
{
	unsigned long misses = READ_ONCE(mmap_probe.nmissed) + READ_ONCE(move_probe.nmissed) +
			       READ_ONCE(move_probe.kp.nmissed);

	if (misses == reported_misses)
		return;
	preempt_disable();
	op_sideband_lose(misses - reported_misses);
	preempt_enable();
	reported_misses = misses;
	op_begin_all_epochs();
}

static void catch_up(void)
{
	op_late_names_flush();
	report_misses();
}

int op_mapping_hook_start(void)
{
	int err;

	mmap_probe = (struct kprobe){ .symbol_name = "perf_event_mmap", .pre_handler = on_mmap };
	move_probe = (struct kretprobe){ .kp.symbol_name = "copy_vma", .handler = on_move };
	reported_misses = 0;

	err = register_kprobe(&mmap_probe);
	mmap_probed = !err;
	err = err ?: register_kretprobe(&move_probe);
	move_probed = !err;
	return err;
}

void op_mapping_hook_stop(void)
{
	if (mmap_probed)
		unregister_kprobe(&mmap_probe);
	if (move_probed)
		unregister_kretprobe(&move_probe);
	mmap_probed = false;
	move_probed = false;
	op_late_names_flush();
}

int op_mapping_hook_init(void)
{
	int err;

	names = alloc_percpu_gfp(struct op_name_cache, OP_PERCPU_GFP);
	err = names ? op_late_names_init() : -ENOMEM;
	if (err)
		free_percpu(names);
	else
		op_stream_set_catch_up(catch_up);
	return err;
}

void op_mapping_hook_exit(void)
{
	op_late_names_exit();
	free_percpu(names);
}
