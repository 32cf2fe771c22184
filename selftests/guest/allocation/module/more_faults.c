// SPDX-License-Identifier: GPL-2.0
/* Extends the kernel's fault injection to per-CPU allocations and to a module's init function. */
#include <linux/fault-inject.h>
#include <linux/kprobes.h>
#include <linux/module.h>
#include <linux/percpu.h>

/*
 * The module loader warns when some of its own allocations fail, and a warning fails the test. So
 * this count applies only while the init function runs.
 */
static unsigned int init_fail_nth;
module_param(init_fail_nth, uint, 0644);
MODULE_PARM_DESC(init_fail_nth, "Like /proc/PID/fail-nth, but only in a module's init function");

static DECLARE_FAULT_ATTR(percpu_faults);

static int swap_counts(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	swap(current->fail_nth, init_fail_nth);
	return 0;
}

static int fail_percpu(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	if (should_fail(&percpu_faults, 0)) {
		free_percpu((void __percpu *)regs_return_value(regs));
		regs_set_return_value(regs, 0);
	}
	return 0;
}

/*
 * kmemleak allocates a record for each allocation, and falls back on a pool when that fails. Such
 * a failure would test nothing of ours, so raise the count to skip kmemleak's allocations.
 */
static int spare_kmemleak(struct kprobe *probe, struct pt_regs *regs)
{
	const gfp_t its_flags = __GFP_NORETRY | __GFP_NOMEMALLOC | __GFP_NOWARN;
	gfp_t flags = regs_get_kernel_argument(regs, 1);

	if (in_task() && current->fail_nth && (flags & its_flags) == its_flags)
		current->fail_nth++;
	return 0;
}

static struct kprobe slab_probe = {
	.symbol_name = "should_failslab",
	.pre_handler = spare_kmemleak,
};

static struct kretprobe *probes[] = {
	&(struct kretprobe){ .kp.symbol_name = "__alloc_percpu", .handler = fail_percpu },
	&(struct kretprobe){ .kp.symbol_name = "do_one_initcall", .entry_handler = swap_counts,
			     .handler = swap_counts },
};

static int __init more_faults_init(void)
{
	int err = register_kprobe(&slab_probe);

	if (err)
		return err;
	percpu_faults.verbose = 0;
	err = register_kretprobes(probes, ARRAY_SIZE(probes));
	if (err)
		unregister_kprobe(&slab_probe);
	return err;
}

static void __exit more_faults_exit(void)
{
	unregister_kretprobes(probes, ARRAY_SIZE(probes));
	unregister_kprobe(&slab_probe);
}

module_init(more_faults_init);
module_exit(more_faults_exit);
MODULE_DESCRIPTION("Fault injection for per-CPU memory and for loading");
MODULE_LICENSE("GPL");
