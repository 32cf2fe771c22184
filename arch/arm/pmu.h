/* SPDX-License-Identifier: GPL-2.0 */
/* The interface to ARM's register sets. All their counters have 32 bits, and overflow at 0. */
#ifndef OPROFILE_ARM_PMU_H
#define OPROFILE_ARM_PMU_H

#include <linux/interrupt.h>

#include "driver/run/backend.h"
#include "driver/trace/trace.h"

#define ARM_CYCLES_CODE		0xff
#define ARM_NR_COUNTER_BITS	32

#define ARMV7_INSTRUCTIONS_EVENT	0x08
#define ARMV7_CYCLES_EVENT		0x11

/* Register accesses that emit a trace event. @index is -1 unless the register is numbered. */
#define cp15_read(name, index, operands) ({					\
	u32 __value;								\
										\
	asm volatile("mrc p15, 0, %0, " operands : "=r" (__value));		\
	trace_pmu_read(name, index, __value, _THIS_IP_);			\
	__value;								\
})

#define cp15_write(name, index, operands, value) do {				\
	u32 __value = (value);							\
										\
	asm volatile("mcr p15, 0, %0, " operands : : "r" (__value));		\
	trace_pmu_write(name, index, __value, _THIS_IP_);			\
} while (0)

/* The state of one CPU's counters. A counter's number is that of its overflow flag. */
struct op_arm_cpu {
	unsigned long used;
	u32 interrupting;	/* those of `used` that give samples by their interrupt */
	const struct op_event *events[ARM_NR_COUNTER_BITS];
	u32 counts[ARM_NR_COUNTER_BITS];	/* saved while the counters are off */
	u32 polled[ARM_NR_COUNTER_BITS];	/* the values at the last poll */
	bool running, powered_down;
};

DECLARE_PER_CPU(struct op_arm_cpu, op_arm_state);

/* One set of PMU registers. The functions run on the CPU concerned, with interrupts off. */
struct op_arm_pmu {
	unsigned int cycle_counter;
	unsigned int min_slots;		/* that the file system shows */
	const char *kernel_initcalls;	/* of the kernel's own drivers for these registers */
	unsigned int (*nr_event_counters)(void);

	/* Programs every register from @cpu, with the counters still off. */
	void (*program)(const struct op_arm_cpu *cpu);
	void (*enable)(const struct op_arm_cpu *cpu);
	/* Stops counting, and clears any pending interrupt. */
	void (*disable)(void);
	/*
	 * Returns a bit for each counter that is on, and has its interrupt on if @cpu
	 * needs that.
	 */
	u32 (*enabled)(const struct op_arm_cpu *cpu);
	u32 (*read)(unsigned int counter);
	void (*write)(unsigned int counter, u32 value);
	irq_handler_t interrupt;
};

extern const struct op_arm_pmu op_armv7_pmu, *op_arm_pmu;
extern const struct op_backend op_arm_backend;

/*
 * Returns the value to load into a counter that has counted @delay events since it
 * overflowed, and sets @late for op_sample(). Overflows stay whole periods apart, so the
 * samples' weights add up to the true count however long interrupts were off.
 */
static __always_inline u32 op_arm_next_count(const struct op_event *event, u32 delay, u32 *late)
{
	*late = 0;
	if (likely(delay <= event->max_delay))
		return delay - op_next_period(event);
	/* A counter that looks armed has a stale overflow flag, and tells no delay. */
	if (delay > S32_MAX)
		return -event->period;
	*late = op_late_periods(event, delay);
	return delay % event->period - event->period;
}

/* Reads PMCEID0 and PMCEID1, which have a bit for each common event that this core has. */
u64 op_armv7_common_events(void);

/* identify.c, of arch/arm or arch/arm64 */
bool op_arm_has_mode_filter(void);
bool op_arm_any_counter_counts_cycles(void);

/* irq.c */
int op_arm_irq_init(void);
void op_arm_irq_exit(void);
/* Returns 1 if the kernel's own driver has the PMU, 0 if not, or -ENOMEM. */
int op_arm_kernel_has_pmu(void);
bool op_arm_secure_access(void);
int op_arm_irq_claim(struct op_run *run, irq_handler_t handler);
void op_arm_irq_release(void);
int op_arm_irq_attach(struct op_run *run);
void op_arm_irq_detach(void);
irqreturn_t op_arm_irq_not_here(int irq);

#endif /* OPROFILE_ARM_PMU_H */
