// SPDX-License-Identifier: GPL-2.0
/* Calls perf_event_mmap() inside a kprobe handler, where the kernel skips every probe on it. */
#include <linux/kprobes.h>
#include <linux/module.h>

static unsigned int hits;
module_param(hits, uint, 0444);

/* It is never armed, and only finds the address. */
static struct kprobe target = { .symbol_name = "perf_event_mmap", .flags = KPROBE_FLAG_DISABLED };

/* While no perf event wants mappings, the function returns without using its argument. */
static int call_target(struct kprobe *probe, struct pt_regs *regs)
{
	void (*function)(struct vm_area_struct *vma) = (void *)target.addr;

	function(NULL);
	return 0;
}

static struct kprobe outer = { .symbol_name = "si_mem_available", .pre_handler = call_target };

static int __init nested_probe_init(void)
{
	struct kprobe *probes[] = { &target, &outer };
	int err = register_kprobes(probes, ARRAY_SIZE(probes));

	if (err)
		return err;
	while (hits--)
		si_mem_available();
	unregister_kprobes(probes, ARRAY_SIZE(probes));
	return 0;
}

static void __exit nested_probe_exit(void)
{
}

module_init(nested_probe_init);
module_exit(nested_probe_exit);
MODULE_DESCRIPTION("Makes the kernel miss the profiler's probe on new mappings");
MODULE_LICENSE("GPL");
