// SPDX-License-Identifier: GPL-2.0
/*
 * Raises NMIs in the middle of the x86 back end's next stop, from a probe on its
 * pmu_write tracepoint. The parameters then say what became of each NMI.
 *
 * The driver claims one late NMI after a stop. If it makes that allowance while
 * the counters still run, an overflow during the stop uses it up, and the kernel
 * reports the late NMI as unknown.
 */
#include <linux/delay.h>
#include <linux/module.h>
#include <linux/tracepoint.h>
#include <asm/apic.h>
#include <asm/msr.h>
#include <asm/nmi.h>

#define WAIT_US		10000

static char *overflow = "not raised", *late = "not raised", *foreign = "not raised";
module_param(overflow, charp, 0444);
module_param(late, charp, 0444);
module_param(foreign, charp, 0444);

static enum { BEFORE_STOP, STOPPING, STOPPED } phase;
static struct tracepoint *pmu_write;
static bool arrived, unclaimed;
static u64 running;	/* the global control before the stop: one general counter's bit */

/* NMI. Runs for each one, whether or not the driver claims it. */
static int note_arrival(unsigned int type, struct pt_regs *regs)
{
	WRITE_ONCE(arrived, true);
	return NMI_DONE;
}

/* NMI, which no handler has claimed. Taking it keeps the kernel from logging it. */
static int note_unclaimed(unsigned int type, struct pt_regs *regs)
{
	WRITE_ONCE(unclaimed, true);
	return NMI_HANDLED;
}

static char *outcome_of(void (*raise)(void))
{
	int waited;

	WRITE_ONCE(arrived, false);
	WRITE_ONCE(unclaimed, false);
	raise();
	for (waited = 0; waited < WAIT_US && !READ_ONCE(arrived); waited++)
		udelay(1);
	if (!READ_ONCE(arrived))
		return "lost";
	return READ_ONCE(unclaimed) ? "unknown" : "claimed";
}

/* Lets the driver's counter run again, and makes it overflow within a hundred branches. */
static void overflow_counter(void)
{
	wrmsrl(MSR_IA32_PERFCTR0 + __ffs64(running), (u32)-100);
	wrmsrl(MSR_CORE_PERF_GLOBAL_CTRL, running);
}

static void send_nmi(void)
{
	apic->send_IPI_mask(cpumask_of(smp_processor_id()), NMI_VECTOR);
}

/* Runs after each of the driver's register writes; during a stop, with interrupts off. */
static void after_write(void *data, const char *name, int index, u64 value, unsigned long caller)
{
	if (in_nmi())
		return;
	if (phase == BEFORE_STOP && !strcmp(name, "GLOBAL_CTRL") && !value) {
		/* The stop's first write. Act as if an overflow had come just before it. */
		overflow = outcome_of(overflow_counter);
		wrmsrl(MSR_CORE_PERF_GLOBAL_CTRL, 0);
		phase = STOPPING;
	} else if (phase == STOPPING && !strcmp(name, "GLOBAL_STATUS_CLR")) {
		/* The stop's last write. */
		late = outcome_of(send_nmi);
		foreign = outcome_of(send_nmi);
		phase = STOPPED;
	}
}

static int find_tracepoint(struct notifier_block *block, unsigned long event, void *data)
{
	const struct module *module = ((struct tp_module *)data)->mod;
	struct tracepoint *tracepoint;
	unsigned int i;

	for (i = 0; i < module->num_tracepoints; i++) {
		tracepoint = tracepoint_ptr_deref(&module->tracepoints_ptrs[i]);
		if (!strcmp(tracepoint->name, "pmu_write"))
			pmu_write = tracepoint;
	}
	return NOTIFY_OK;
}

static int __init racing_nmis_init(void)
{
	struct notifier_block finder = { .notifier_call = find_tracepoint };
	int err;

	/* Registering calls the notifier for each module that is already loaded. */
	register_tracepoint_module_notifier(&finder);
	unregister_tracepoint_module_notifier(&finder);
	rdmsrl(MSR_CORE_PERF_GLOBAL_CTRL, running);
	if (!pmu_write || !running)
		return -ENOENT;
	err = tracepoint_probe_register(pmu_write, after_write, NULL);
	if (err)
		return err;
	register_nmi_handler(NMI_LOCAL, note_arrival, 0, KBUILD_MODNAME);
	register_nmi_handler(NMI_UNKNOWN, note_unclaimed, 0, KBUILD_MODNAME);
	return 0;
}
module_init(racing_nmis_init);

static void __exit racing_nmis_exit(void)
{
	unregister_nmi_handler(NMI_UNKNOWN, KBUILD_MODNAME);
	unregister_nmi_handler(NMI_LOCAL, KBUILD_MODNAME);
	tracepoint_probe_unregister(pmu_write, after_write, NULL);
	tracepoint_synchronize_unregister();
}
module_exit(racing_nmis_exit);

MODULE_DESCRIPTION("Raises NMIs that race with a stop of oprofile");
MODULE_LICENSE("GPL");
