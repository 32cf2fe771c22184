// SPDX-License-Identifier: GPL-2.0
/* The timer back end: samples time, with one hrtimer for each event on each CPU. */
#include <linux/percpu.h>
#include <asm/irq_regs.h>

#include "driver/backend/backends.h"
#include "driver/kernel/compat.h"
#include "driver/kernel/memory.h"
#include "driver/sample/sample.h"

#define MODE	HRTIMER_MODE_REL_PINNED_HARD

struct clock {
	struct hrtimer timer;
	const struct op_event *event;
	ktime_t remaining;
	u64 last_reading;
	bool running;
};

static struct clock __percpu *clocks;

static struct clock *clock_of(const struct op_event *event)
{
	return this_cpu_ptr(clocks) + event->index;
}

/* Hard interrupt context. */
static enum hrtimer_restart timer_expired(struct hrtimer *timer)
{
	struct clock *clock = container_of(timer, struct clock, timer);
	const struct op_event *event = clock->event;
	u64 delay = ktime_get() - hrtimer_get_expires(timer);

	op_sample(event, get_irq_regs(), op_late_periods(event, min_t(u64, delay, U32_MAX)));
	if (unlikely(!clock->running))
		return HRTIMER_NORESTART;
	if (likely(delay <= event->max_delay))
		hrtimer_add_expires_ns(timer, op_next_period(event));
	else
		hrtimer_forward_now(timer, event->period);
	return HRTIMER_RESTART;
}

static void timer_start(const struct op_run *run)
{
	const struct op_event *event;
	struct clock *clock;

	op_for_each_event(event, run) {
		if (event->counts_only)
			continue;
		clock = clock_of(event);
		clock->running = true;
		hrtimer_start(&clock->timer, clock->remaining > 0 ? clock->remaining : event->period,
			      MODE);
	}
}

static void timer_stop(const struct op_run *run)
{
	const struct op_event *event;
	struct clock *clock;

	op_for_each_event(event, run) {
		clock = clock_of(event);
		if (!clock->running)
			continue;
		clock->running = false;
		clock->remaining = hrtimer_get_remaining(&clock->timer);
		/* This fails only inside the timer's own callback, which then sees !running. */
		hrtimer_try_to_cancel(&clock->timer);
	}
}

static u32 timer_read(const struct op_event *event)
{
	struct clock *clock = clock_of(event);
	u64 before = clock->last_reading;

	clock->last_reading = ktime_get_mono_fast_ns();
	return clamp_t(s64, clock->last_reading - before, 0, U32_MAX);
}

static int timer_attach(struct op_run *run, unsigned long *events)
{
	const struct op_event *event;
	struct clock *clock;

	op_for_each_event(event, run) {
		clock = clock_of(event);
		*clock = (struct clock){ .event = event };
		hrtimer_setup(&clock->timer, timer_expired, CLOCK_MONOTONIC, MODE);
	}
	return 0;
}

static void timer_detach(const struct op_run *run)
{
	const struct op_event *event;

	op_for_each_event(event, run)
		hrtimer_cancel(&clock_of(event)->timer);
}

static int timer_claim(struct op_run *run)
{
	const struct op_event *event;

	op_for_each_event(event, run) {
		if (!event->is_time && event->kind != OP_KIND_CYCLES)
			return op_refuse(run, -EINVAL,
					 "%s needs a performance counter, and time stands in only for cycles",
					 event->name);
		if (event->counts_only && event->unwanted_modes)
			return op_refuse_filter(run, event);
	}
	clocks = __alloc_percpu_gfp(run->nr_events * sizeof(struct clock),
				    __alignof__(struct clock), OP_PERCPU_GFP);
	return clocks ? 0 : op_refuse(run, -ENOMEM, "there is no memory");
}

static void timer_release(const struct op_run *run)
{
	free_percpu(clocks);
}

const struct op_backend op_timer_backend = {
	.choice		= OP_TIMER,
	.claim		= timer_claim,
	.release	= timer_release,
	.attach		= timer_attach,
	.detach		= timer_detach,
	.start		= timer_start,
	.stop		= timer_stop,
	.read		= timer_read,
};
