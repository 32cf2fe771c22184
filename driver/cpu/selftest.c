// SPDX-License-Identifier: GPL-2.0
/*
 * Registers that take writes prove nothing; only samples do. And a handler
 * cannot time its own entry and exit, but the code that it interrupts can.
 */
#include <linux/jiffies.h>
#include <linux/ktime.h>
#include <linux/smp.h>

#include "driver/backend/backend.h"
#include "driver/cpu/selftest.h"

#define SAMPLES		8
/* A sample is due within a millisecond; the rest is for a busy hypervisor. */
#define TIMEOUT		(250 * NSEC_PER_MSEC)
#define NUDGE_INTERVAL	(20 * NSEC_PER_MSEC)
/* No interrupt takes longer; such a jump is time that was stolen from this CPU. */
#define MAX_COST	(100 * NSEC_PER_USEC)

static DEFINE_PER_CPU(unsigned int, samples);

void op_trial_prepare(void)
{
	this_cpu_write(samples, 0);
}

void op_trial_sample(const struct op_run *trial)
{
	if (this_cpu_inc_return(samples) >= SAMPLES)
		trial->backend->stop(trial);
}

/* A hypervisor may not look at its counters until they are read. */
static void nudge(const struct op_run *trial)
{
	local_irq_disable();
	if (trial->backend->overdue && this_cpu_read(samples) < SAMPLES)
		trial->backend->overdue(trial);
	local_irq_enable();
}

/* Watches the clock jump. The smallest jump is the one that nothing else stretched. */
int op_trial_observe(struct op_run *trial)
{
	u32 jump, cost = MAX_COST, waited = 0, nudge_at = NUDGE_INTERVAL;
	u64 earlier, before = ktime_get_mono_fast_ns();
	unsigned int seen = 0, now_seen;

	while (seen < SAMPLES && waited < TIMEOUT) {
		if (waited >= nudge_at) {
			nudge(trial);
			nudge_at += NUDGE_INTERVAL;
		}
		earlier = before;
		before = ktime_get_mono_fast_ns();
		waited += min_t(u64, before - earlier, TICK_NSEC);
		now_seen = this_cpu_read(samples);
		if (now_seen == seen)
			continue;
		jump = min_t(u64, ktime_get_mono_fast_ns() - earlier, U32_MAX);
		cost = min(cost, jump / (now_seen - seen));
		seen = now_seen;
	}

	if (seen) {
		trial->interrupt_ns = max(trial->interrupt_ns, cost);
		return 0;
	}
	return op_refuse(trial, -ETIME,
			 trial->source ? "the cycle counter of CPU %u does not count" :
					 "no overflow interrupt arrives on CPU %u",
			 smp_processor_id());
}
