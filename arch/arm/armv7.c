// SPDX-License-Identifier: GPL-2.0
/* Programs the ARMv7 Performance Monitors Extension, versions 1 and 2, and ARMv8's PMUv3. */
#include <asm/barrier.h>
#include <asm/irq_regs.h>

#include "arch/arm/armv7_registers.h"
#include "driver/sample/sample.h"

#define PMCR_ENABLE		BIT(0)
#define PMCR_COUNTERS(pmcr)	(((pmcr) >> 11) & 0x1f)
#define TYPE_NOT_KERNEL		BIT(31)
#define TYPE_NOT_USER		BIT(30)

#define CYCLE_COUNTER		31

static __always_inline void select_counter(unsigned int counter)
{
	write_pmu(PMSELR, counter);
	isb();
}

static u32 armv7_read(unsigned int counter)
{
	if (counter == CYCLE_COUNTER)
		return read_pmu(PMCCNTR);
	select_counter(counter);
	return read_pmu(PMXEVCNTR);
}

static void armv7_write(unsigned int counter, u32 value)
{
	if (counter == CYCLE_COUNTER) {
		write_pmu(PMCCNTR, CYCLES_UPPER_HALF | value);
		return;
	}
	select_counter(counter);
	write_pmu(PMXEVCNTR, value);
}

/* Returns the weight for op_sample(). */
static __always_inline u32 rearm(unsigned int counter, const struct op_event *event)
{
	u32 late;

	if (counter == CYCLE_COUNTER) {
		write_pmu(PMCCNTR,
			  CYCLES_UPPER_HALF | op_arm_next_count(event, read_pmu(PMCCNTR), &late));
		return late;
	}
	select_counter(counter);
	write_pmu(PMXEVCNTR, op_arm_next_count(event, read_pmu(PMXEVCNTR), &late));
	return late;
}

/* The overflow handler, in hard interrupt context. */
static irqreturn_t armv7_interrupt(int irq, void *unused)
{
	const struct op_arm_cpu *cpu = this_cpu_ptr(&op_arm_state);
	u32 overflows = read_pmu(PMOVSR), late;
	const struct op_event *event;
	unsigned int counter;

	write_pmu(PMOVSR, overflows);
	overflows &= cpu->interrupting;
	if (unlikely(!overflows))
		return op_arm_irq_not_here(irq);

	/* Most runs sample only cycles, and need no search for the counter. */
	if (likely(overflows == BIT(CYCLE_COUNTER))) {
		event = cpu->events[CYCLE_COUNTER];
		late = rearm(CYCLE_COUNTER, event);
		op_sample(event, get_irq_regs(), late);
		return IRQ_HANDLED;
	}
	do {
		counter = __fls(overflows);
		overflows &= ~BIT(counter);
		event = cpu->events[counter];
		late = rearm(counter, event);
		op_sample(event, get_irq_regs(), late);
	} while (overflows);
	return IRQ_HANDLED;
}

static u32 event_type(const struct op_event *event, unsigned int counter)
{
	u8 unwanted = op_arm_has_mode_filter() ? op_hardware_filter(event) : 0;
	u32 type = event->code == ARM_CYCLES_CODE ? ARMV7_CYCLES_EVENT : event->code;

	return (counter == CYCLE_COUNTER ? 0 : type) |
	       (unwanted & PERF_RECORD_MISC_KERNEL ? TYPE_NOT_KERNEL : TYPE_KERNEL) |
	       (unwanted & PERF_RECORD_MISC_USER ? TYPE_NOT_USER : 0);
}

static void armv7_disable(void)
{
	write_pmu(PMCR, PMCR_ALWAYS);
	write_pmu(PMCNTENCLR, ~0U);
	write_pmu(PMINTENCLR, ~0U);
	isb();
	write_pmu(PMOVSR, ~0U);
	isb();
}

static void armv7_program(const struct op_arm_cpu *cpu)
{
	unsigned int counter;

	armv7_disable();
	if (op_arm_secure_access())
		permit_secure_counting();
	for_each_set_bit(counter, &cpu->used, ARM_NR_COUNTER_BITS) {
		/* Version 1 of the PMU has no type register for the cycle counter. */
		if (counter == CYCLE_COUNTER && !op_arm_has_mode_filter())
			continue;
		select_counter(counter);
		write_pmu(PMXEVTYPER, event_type(cpu->events[counter], counter));
	}
}

static void armv7_enable(const struct op_arm_cpu *cpu)
{
	write_pmu(PMINTENSET, cpu->interrupting);
	write_pmu(PMCNTENSET, cpu->used);
	isb();
	write_pmu(PMCR, PMCR_ALWAYS | PMCR_ENABLE);
	isb();
}

static u32 armv7_enabled(const struct op_arm_cpu *cpu)
{
	if (!(read_pmu(PMCR) & PMCR_ENABLE))
		return 0;
	return read_pmu(PMCNTENSET) & ~(cpu->interrupting & ~read_pmu(PMINTENSET));
}

static unsigned int armv7_nr_event_counters(void)
{
	return PMCR_COUNTERS(read_pmu(PMCR));
}

u64 op_armv7_common_events(void)
{
	return read_pmu(PMCEID0) | (u64)read_pmu(PMCEID1) << 32;
}

const struct op_arm_pmu op_armv7_pmu = {
	.cycle_counter		= CYCLE_COUNTER,
	.min_slots		= 5,
	.kernel_initcalls	= IS_ENABLED(CONFIG_ARM64) ? "armv8_pmu_driver_init" :
				  "armv7_pmu_driver_init,armv8_pmu_driver_init",
	.nr_event_counters	= armv7_nr_event_counters,
	.program		= armv7_program,
	.enable			= armv7_enable,
	.disable		= armv7_disable,
	.enabled		= armv7_enabled,
	.read			= armv7_read,
	.write			= armv7_write,
	.interrupt		= armv7_interrupt,
};
