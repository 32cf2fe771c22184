// SPDX-License-Identifier: GPL-2.0
/*
 * The registers of the ARM1136 and ARM1176 system performance monitor. One
 * control register holds the events, the enables and the overflow flags, and
 * a flag is cleared by writing 1 to it. Counters can only be stopped together.
 */
#include <asm/irq_regs.h>

#include "arch/arm/cores.h"
#include "driver/sample/sample.h"

#define PMNC	"c15, c12, 0"
#define CCNT	"c15, c12, 1"
#define PMN0	"c15, c12, 2"
#define PMN1	"c15, c12, 3"

#define read_pmu(reg)		cp15_read(#reg, -1, reg)
#define write_pmu(reg, value)	cp15_write(#reg, -1, reg, value)

#define CYCLE_COUNTER		2
#define ALL_COUNTERS		0x7

#define PMNC_ENABLE		BIT(0)
#define PMNC_INTERRUPTS_SHIFT	4
#define PMNC_OVERFLOWS_SHIFT	8
#define PMNC_EVENT_SHIFT(n)	((n) ? 12 : 20)
#define PMNC_ALL_OVERFLOWS	(ALL_COUNTERS << PMNC_OVERFLOWS_SHIFT)

static __always_inline u32 armv6_read(unsigned int counter)
{
	if (counter == CYCLE_COUNTER)
		return read_pmu(CCNT);
	return counter ? read_pmu(PMN1) : read_pmu(PMN0);
}

static __always_inline void armv6_write(unsigned int counter, u32 value)
{
	if (counter == CYCLE_COUNTER)
		write_pmu(CCNT, value);
	else if (counter)
		write_pmu(PMN1, value);
	else
		write_pmu(PMN0, value);
}

/* The overflow handler, in hard interrupt context. */
static irqreturn_t armv6_interrupt(int irq, void *unused)
{
	const struct op_arm_cpu *cpu = this_cpu_ptr(&op_arm_state);
	u32 control = read_pmu(PMNC), overflows, late;
	const struct op_event *event;
	unsigned int counter;

	/* Writing the value back clears the flags that were read, and none that were set since. */
	write_pmu(PMNC, control);
	overflows = (control >> PMNC_OVERFLOWS_SHIFT) & cpu->interrupting;
	if (unlikely(!overflows))
		return op_arm_irq_not_here(irq);

	do {
		counter = __fls(overflows);
		overflows &= ~BIT(counter);
		event = cpu->events[counter];
		armv6_write(counter, op_arm_next_count(event, armv6_read(counter), &late));
		op_sample(event, get_irq_regs(), late);
	} while (overflows);
	return IRQ_HANDLED;
}

static u32 control_for(const struct op_arm_cpu *cpu)
{
	u32 control = PMNC_ENABLE | cpu->interrupting << PMNC_INTERRUPTS_SHIFT;
	unsigned int counter;

	for (counter = 0; counter < CYCLE_COUNTER; counter++)
		if (cpu->used & BIT(counter))
			control |= cpu->events[counter]->code << PMNC_EVENT_SHIFT(counter);
	return control;
}

static void armv6_disable(void)
{
	write_pmu(PMNC, PMNC_ALL_OVERFLOWS);
}

static void armv6_program(const struct op_arm_cpu *cpu)
{
	armv6_disable();
}

static void armv6_enable(const struct op_arm_cpu *cpu)
{
	write_pmu(PMNC, control_for(cpu));
}

static u32 armv6_enabled(const struct op_arm_cpu *cpu)
{
	u32 wanted = control_for(cpu);

	return (read_pmu(PMNC) & wanted) == wanted ? ALL_COUNTERS : 0;
}

static unsigned int armv6_nr_event_counters(void)
{
	return CYCLE_COUNTER;
}

const struct op_arm_pmu op_armv6_pmu = {
	.cycle_counter		= CYCLE_COUNTER,
	.min_slots		= 3,
	.kernel_initcalls	= "armv6_pmu_driver_init",
	.nr_event_counters	= armv6_nr_event_counters,
	.program		= armv6_program,
	.enable			= armv6_enable,
	.disable		= armv6_disable,
	.enabled		= armv6_enabled,
	.read			= armv6_read,
	.write			= armv6_write,
	.interrupt		= armv6_interrupt,
};
