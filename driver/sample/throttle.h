/* SPDX-License-Identifier: GPL-2.0 */
/* Limits each CPU's rate of samples. Runs start and stop a CPU's counters through here. */
#ifndef OPROFILE_THROTTLE_H
#define OPROFILE_THROTTLE_H

#include <linux/hrtimer.h>
#include <linux/irq_work.h>
#include <linux/ptrace.h>

#include "driver/run/run.h"

struct op_throttle {
	unsigned int credit;		/* samples until the next check */
	bool paused;
	const struct op_run *run;	/* NULL unless this CPU samples */
	u64 last_check, last_cost;
	u64 debt;			/* in nanoseconds; see throttle.c */
	bool may_be_starved;
	struct pt_regs last_regs;	/* of the interrupted code, while that is set */
	unsigned int blind_samples;	/* those in a row that could not read the clock */
	unsigned int blind_credit;	/* the credit that was left at those samples */
	struct irq_work arm_timer;
	struct hrtimer timer;
};

DECLARE_PER_CPU(struct op_throttle, op_throttles);

void op_throttle_init(void);
void op_throttle_check(const struct op_event *event, u64 sample_time,
		       const struct pt_regs *regs);

/* Start and stop this CPU's counters. Interrupts must be off. */
void op_throttle_start(const struct op_run *run);
void op_throttle_stop(void);
/* After op_throttle_stop(): waits until the CPU's pause timer is gone. May sleep. */
void op_throttle_sync(unsigned int cpu);

/* Records that perf has throttled the event on this CPU. Same context as op_sample(). */
void op_throttle_report_external(const struct op_event *event);

/* Call at the end of handling each sample. @sample_time is when the handling began. */
static __always_inline void op_throttle_charge(const struct op_event *event, u64 sample_time,
					       const struct pt_regs *regs)
{
	if (unlikely(!--this_cpu_ptr(&op_throttles)->credit))
		op_throttle_check(event, sample_time, regs);
}

/* The same for a sample that must not read the clock. */
void op_throttle_charge_blind(const struct op_event *event);

#endif /* OPROFILE_THROTTLE_H */
