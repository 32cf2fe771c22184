// SPDX-License-Identifier: GPL-2.0
/*
 * Tests a back end before its first use. A PMU can accept every register write and still
 * never interrupt, so the test is a short run that must give real samples.
 *
 * It also measures what one interrupt costs, for the throttle. A handler cannot time its
 * own entry and exit, so the interrupted code does it: it reads the clock in a loop, and
 * sees a jump.
 */
#include <linux/cpufreq.h>
#include <linux/jiffies.h>
#include <linux/ktime.h>
#include <linux/math64.h>
#include <linux/smp.h>
#include <linux/sort.h>

#include "driver/run/arch.h"
#include "driver/run/backend.h"
#include "driver/sample/selftest.h"

/* The samples also tell the clock's speed, so the period must outlast an emulator's interrupt. */
#define SELFTEST_PERIOD	1000000
#define SAMPLES		8
/* One sample proves too little: an interrupt that nothing unmasks again also comes once. */
#define MIN_SAMPLES	2
/*
 * A sample is due within a few milliseconds. The timeout is much longer to allow for a
 * busy hypervisor.
 */
#define TIMEOUT		(250 * NSEC_PER_MSEC)
#define NUDGE_INTERVAL	(20 * NSEC_PER_MSEC)
/* No interrupt takes longer than this; a larger jump means that the CPU was taken from us. */
#define MAX_COST	(100 * NSEC_PER_USEC)

static DEFINE_PER_CPU(unsigned int, samples);

/* Makes @selftest a run that counts the event @code on @run's back end, and stores no sample. */
void op_selftest_make_run(struct op_run *selftest, const struct op_run *run, unsigned int code)
{
	struct op_event *event = op_run_add_event(selftest);

	selftest->is_selftest = true;
	selftest->backend = run->backend;
	selftest->polled = run->polled;
	selftest->source = run->source;
	selftest->frequency = OP_DEFAULT_FREQUENCY;
	event->code = code;
	event->kind = code == op_arch.cycles_code ? OP_KIND_CYCLES : OP_KIND_OTHER;
	event->period = SELFTEST_PERIOD;
	event->unwanted_modes = OP_ANY_MODE;
	strscpy(event->name, "CPU_CYCLES", sizeof(event->name));
}

void op_selftest_prepare(void)
{
	this_cpu_write(samples, 0);
}

void op_selftest_sample(const struct op_run *selftest)
{
	if (this_cpu_inc_return(samples) >= SAMPLES)
		selftest->backend->stop(selftest);
}

/* Reads the counters, because a hypervisor may notice an overflow only when they are read. */
static void nudge(const struct op_run *selftest)
{
	local_irq_disable();
	if (selftest->backend->overdue && this_cpu_read(samples) < SAMPLES)
		selftest->backend->overdue(selftest);
	local_irq_enable();
}

static int compare_intervals(const void *first, const void *second)
{
	u32 a = *(const u32 *)first, b = *(const u32 *)second;

	return (a > b) - (a < b);
}

/* A busy CPU soon reaches its highest speed. Without cpufreq, the samples tell its only one. */
static u32 cycles_khz(u32 *intervals, unsigned int count)
{
	sort(intervals, count, sizeof(*intervals), compare_intervals, NULL);
	return cpufreq_quick_get_max(smp_processor_id()) ?:
	       div_u64((u64)SELFTEST_PERIOD * NSEC_PER_MSEC, intervals[count / 2] ?: SELFTEST_PERIOD);
}

/*
 * Spins until enough samples have come. The cost of an interrupt is the smallest jump of
 * the clock across one, since other work can only make a jump longer.
 */
int op_selftest_observe(struct op_run *selftest)
{
	u32 jump, cost = MAX_COST, waited = 0, nudge_at = NUDGE_INTERVAL;
	u64 earlier, before = ktime_get_mono_fast_ns();
	u32 intervals[SAMPLES] = {}, waited_at_sample = 0;
	unsigned int seen = 0, now_seen, count = 0;

	while (seen < SAMPLES && waited < TIMEOUT) {
		if (waited >= nudge_at) {
			nudge(selftest);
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
		intervals[count++] = (waited - waited_at_sample) / (now_seen - seen);
		waited_at_sample = waited;
		seen = now_seen;
	}

	if (seen >= MIN_SAMPLES) {
		selftest->interrupt_ns = max(selftest->interrupt_ns, cost);
		selftest->cycles_khz = max(selftest->cycles_khz, cycles_khz(intervals, count));
		return 0;
	}
	if (seen)
		return op_refuse(selftest, -ETIME, "CPU %u gives one sample and then no more",
				 smp_processor_id());
	return op_refuse(selftest, -ETIME,
			 selftest->polled ? "the cycle counter of CPU %u does not count" :
					 "no overflow interrupt arrives on CPU %u",
			 smp_processor_id());
}
