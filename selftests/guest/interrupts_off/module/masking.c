// SPDX-License-Identifier: GPL-2.0
/*
 * Spends known shares of time with interrupts off, or in an interrupt handler. Writing a
 * number of rounds to a parameter runs that load, and `spent` then has the microseconds
 * that each part took.
 */
#include <linux/delay.h>
#include <linux/hrtimer.h>
#include <linux/module.h>
#include <linux/sched.h>

enum { OFF_LONG, OFF_SHORT, ORDINARY, HANDLER, NR_PARTS };

static unsigned int unit_us = 230;
module_param(unit_us, uint, 0644);
static unsigned long spent[NR_PARTS];
module_param_array(spent, ulong, NULL, 0444);

/* Calls nothing but the clock, and that rarely, so that samples fall into the caller. */
static __always_inline void spin(unsigned int turns)
{
	while (turns--)
		asm volatile("nop");
}

static __always_inline void work(unsigned int part, unsigned int units)
{
	ktime_t start = ktime_get();

	while (ktime_us_delta(ktime_get(), start) < units * unit_us)
		spin(3000);
	spent[part] += ktime_us_delta(ktime_get(), start);
}

static __always_inline void work_masked(unsigned int part, unsigned int units)
{
	local_irq_disable();
	work(part, units);
	local_irq_enable();
	spin(50);	/* the pending interrupt arrives here */
}

static noinline void off_long(void)
{
	work_masked(OFF_LONG, 5);
}

static noinline void off_short(void)
{
	work_masked(OFF_SHORT, 1);
}

static noinline void ordinary(void)
{
	work(ORDINARY, 14);
}

static int run_sections(const char *text, const struct kernel_param *param)
{
	unsigned int rounds;
	int err = kstrtouint(text, 0, &rounds);

	while (!err && rounds--) {
		off_long();
		off_short();
		ordinary();
		cond_resched();
	}
	return err;
}
module_param_call(sections, run_sections, NULL, NULL, 0200);

static enum hrtimer_restart busy_handler(struct hrtimer *timer)
{
	work(HANDLER, 1);
	return HRTIMER_NORESTART;
}

/* Each round, one handler interrupts the idle loop. */
static int run_handlers(const char *text, const struct kernel_param *param)
{
	static struct hrtimer timer;
	unsigned int rounds;
	int err = kstrtouint(text, 0, &rounds);

	hrtimer_init(&timer, CLOCK_MONOTONIC, HRTIMER_MODE_REL_HARD);
	timer.function = busy_handler;
	while (!err && rounds--) {
		hrtimer_start(&timer, 100 * NSEC_PER_USEC, HRTIMER_MODE_REL_HARD);
		usleep_range(unit_us + 217, unit_us + 218);
	}
	hrtimer_cancel(&timer);
	return err;
}
module_param_call(handlers, run_handlers, NULL, NULL, 0200);

MODULE_DESCRIPTION("Spends known shares of time with interrupts off");
MODULE_LICENSE("GPL");
