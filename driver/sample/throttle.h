/* SPDX-License-Identifier: GPL-2.0 */
/* Each CPU's interrupt budget, and the one place that starts and stops its counters. */
#ifndef OPROFILE_THROTTLE_H
#define OPROFILE_THROTTLE_H

#include <linux/hrtimer.h>
#include <linux/irq_work.h>

#include "driver/run/run.h"

struct op_throttle {
	unsigned int credit;		/* samples until the next check */
	bool paused;
	const struct op_run *run;	/* NULL unless this CPU samples */
	u64 last_check, last_cost;
	u64 debt;			/* nanoseconds ahead of the clock */
	struct irq_work arm_timer;
	struct hrtimer timer;
};

DECLARE_PER_CPU(struct op_throttle, op_throttles);

void op_throttle_init(void);
void op_throttle_check(const struct op_event *event, u64 sample_time);

/* On the CPU, with interrupts off. */
void op_throttle_start(const struct op_run *run);
void op_throttle_stop(void);
/* May sleep. Follows op_throttle_stop(). */
void op_throttle_sync(unsigned int cpu);

/* Someone else has stopped the event on this CPU for a while. Same context. */
void op_throttle_report_external(const struct op_event *event);

/* Charges one sample, taken at @sample_time and now finished. */
static __always_inline void op_throttle_charge(const struct op_event *event, u64 sample_time)
{
	if (unlikely(!--this_cpu_ptr(&op_throttles)->credit))
		op_throttle_check(event, sample_time);
}

#endif /* OPROFILE_THROTTLE_H */
