// SPDX-License-Identifier: GPL-2.0
/* The native back end for ARM. It reaches the registers through struct op_arm_pmu. */
#include <linux/cpu_pm.h>

#include "arch/arm/pmu.h"
#include "driver/run/arch.h"

DEFINE_PER_CPU(struct op_arm_cpu, op_arm_state);
const struct op_arm_pmu *op_arm_pmu;

#define for_each_used_counter(counter, cpu) \
	for_each_set_bit(counter, &(cpu)->used, ARM_NR_COUNTER_BITS)

/* A counter is loaded with -period and counts up. It is armed until it wraps to 0. */
static bool is_armed(u32 count, const struct op_event *event)
{
	return count >= -(event->period + event->spread);
}

static void load_and_enable(struct op_arm_cpu *cpu)
{
	unsigned int counter;
	u32 count;

	op_arm_pmu->program(cpu);
	for_each_used_counter(counter, cpu) {
		count = cpu->counts[counter];
		if (cpu->interrupting & BIT(counter) && !is_armed(count, cpu->events[counter]))
			count = -cpu->events[counter]->period;
		op_arm_pmu->write(counter, count);
	}
	op_arm_pmu->enable(cpu);
}

static void disable_and_save(struct op_arm_cpu *cpu)
{
	unsigned int counter;

	op_arm_pmu->disable();
	for_each_used_counter(counter, cpu)
		cpu->counts[counter] = op_arm_pmu->read(counter);
}

static void arm_start(const struct op_run *run)
{
	struct op_arm_cpu *cpu = this_cpu_ptr(&op_arm_state);

	cpu->running = true;
	load_and_enable(cpu);
}

static void arm_stop(const struct op_run *run)
{
	struct op_arm_cpu *cpu = this_cpu_ptr(&op_arm_state);

	if (cpu->running)
		disable_and_save(cpu);
	cpu->running = false;
}

static unsigned long arm_overdue(const struct op_run *run)
{
	const struct op_arm_cpu *cpu = this_cpu_ptr(&op_arm_state);
	u32 enabled = op_arm_pmu->enabled(cpu);
	const struct op_event *event;
	unsigned long overdue = 0;
	unsigned int counter;

	for_each_used_counter(counter, cpu) {
		event = cpu->events[counter];
		if (!(enabled & BIT(counter)) ||
		    (cpu->interrupting & BIT(counter) && !is_armed(op_arm_pmu->read(counter), event)))
			overdue |= BIT(event->index);
	}
	return overdue;
}

static u32 arm_read(const struct op_event *event)
{
	struct op_arm_cpu *cpu = this_cpu_ptr(&op_arm_state);
	u32 before = cpu->polled[event->counter];

	/* A stopped counter's register is not restored after a power-down, but its value is saved. */
	cpu->polled[event->counter] = cpu->running ? op_arm_pmu->read(event->counter) :
						     cpu->counts[event->counter];
	/* If a power-down reset the counter, the difference would be billions of false events. */
	if (cpu->running && !(op_arm_pmu->enabled(cpu) & BIT(event->counter)))
		return 0;
	return cpu->polled[event->counter] - before;
}

/*
 * Saves the counters before the core powers down in idle, and restores them afterwards.
 * Runs in the idle loop, with interrupts off.
 */
static int on_cpu_power(struct notifier_block *block, unsigned long action, void *unused)
{
	struct op_arm_cpu *cpu = this_cpu_ptr(&op_arm_state);

	if (action == CPU_PM_ENTER && cpu->running) {
		disable_and_save(cpu);
		cpu->powered_down = true;
	} else if ((action == CPU_PM_EXIT || action == CPU_PM_ENTER_FAILED) && cpu->powered_down) {
		cpu->powered_down = false;
		load_and_enable(cpu);
	}
	return NOTIFY_OK;
}

static struct notifier_block cpu_power_notifier = { .notifier_call = on_cpu_power };

static int arm_attach(struct op_run *run, unsigned long *events)
{
	struct op_arm_cpu *cpu = this_cpu_ptr(&op_arm_state);
	unsigned int present = op_arm_pmu->nr_event_counters();
	const struct op_event *event;

	memset(cpu, 0, sizeof(*cpu));
	op_for_each_event(event, run) {
		/* The small cores of a mixed system have fewer counters. */
		if (event->counter != op_arm_pmu->cycle_counter && event->counter >= present)
			*events &= ~BIT(event->index);
		if (!(*events & BIT(event->index)))
			continue;
		cpu->events[event->counter] = event;
		cpu->used |= BIT(event->counter);
		if (op_interrupts(event))
			cpu->interrupting |= BIT(event->counter);
	}
	/* Firmware may have left an overflow pending. */
	op_arm_pmu->disable();
	return run->polled ? 0 : op_arm_irq_attach(run);
}

static void arm_detach(const struct op_run *run)
{
	if (!run->polled)
		op_arm_irq_detach();
	this_cpu_write(op_arm_state.interrupting, 0);
}

static int assign_counters(struct op_run *run)
{
	unsigned int next = 0, event_counters = op_arch.nr_counters - 1;
	bool cycle_counter_free = true;
	struct op_event *event;

	op_for_each_event(event, run) {
		if (event->counts_only && event->unwanted_modes && !op_arm_has_mode_filter())
			return op_refuse_filter(run, event);
		if (event->code == ARM_CYCLES_CODE && cycle_counter_free) {
			event->counter = op_arm_pmu->cycle_counter;
			cycle_counter_free = false;
			continue;
		}
		if (event->code == ARM_CYCLES_CODE && !op_arm_any_counter_counts_cycles())
			return op_refuse(run, -EINVAL, "this CPU can count cycles only once");
		if (next == event_counters)
			return op_refuse(run, -EINVAL,
					 "there are more events than counters; this CPU counts cycles and %u other events at once",
					 event_counters);
		event->counter = next++;
	}
	return 0;
}

static int arm_claim(struct op_run *run)
{
	int err, taken = op_arm_kernel_has_pmu();

	if (taken < 0)
		return op_refuse(run, taken, "there is no memory");
	/*
	 * The kernel's driver resets the registers at any time, and cannot be asked to
	 * release them.
	 */
	if (taken)
		return op_refuse(run, -EBUSY,
				 "the kernel's own driver holds the PMU; booting with initcall_blacklist=%s frees it",
				 op_arm_pmu->kernel_initcalls);
	err = assign_counters(run);
	if (!err && !run->polled)
		err = op_arm_irq_claim(run, op_arm_pmu->interrupt);
	if (!err)
		cpu_pm_register_notifier(&cpu_power_notifier);
	return err;
}

static void arm_release(const struct op_run *run)
{
	cpu_pm_unregister_notifier(&cpu_power_notifier);
	if (!run->polled)
		op_arm_irq_release();
}

const struct op_backend op_arm_backend = {
	.choice		= OP_NATIVE,
	.claim		= arm_claim,
	.release	= arm_release,
	.attach		= arm_attach,
	.detach		= arm_detach,
	.start		= arm_start,
	.stop		= arm_stop,
	.overdue	= arm_overdue,
	.read		= arm_read,
};
