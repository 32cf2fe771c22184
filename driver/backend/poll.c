// SPDX-License-Identifier: GPL-2.0
/*
 * The poll back end, for counters that count but cannot interrupt. A timer reads the
 * counters of another back end, run->source, and takes a sample whose weight is the count
 * since the last poll.
 */
#include <linux/percpu.h>
#include <linux/prandom.h>
#include <linux/random.h>
#include <asm/irq_regs.h>

#include "driver/backend/backends.h"
#include "driver/kernel/compat.h"
#include "driver/sample/sample.h"

#define MODE		HRTIMER_MODE_REL_PINNED_HARD

struct poller {
	struct hrtimer timer;
	struct rnd_state random;
	const struct op_run *run;
	unsigned long events;
	u32 mean_interval;
	bool running;
};

static DEFINE_PER_CPU(struct poller, pollers);

/* The interval varies, so that polls cannot fall in step with the tick or with periodic work. */
static ktime_t next_interval(struct poller *poller)
{
	u32 spread = poller->mean_interval / 2;

	return poller->mean_interval - spread / 2 +
	       reciprocal_scale(prandom_u32_state(&poller->random), spread);
}

/* Hard interrupt context. */
static enum hrtimer_restart poll_counters(struct hrtimer *timer)
{
	struct poller *poller = container_of(timer, struct poller, timer);
	const struct op_run *run = poller->run;
	unsigned int index;
	u32 counted;

	for_each_set_bit(index, &poller->events, run->nr_events) {
		counted = run->source->read(&run->events[index]);
		this_cpu_ptr(&op_channels)->totals[run->events[index].slot] += counted;
		if (counted)
			op_sample(&run->events[index], get_irq_regs(), counted);
	}
	if (unlikely(!poller->running))
		return HRTIMER_NORESTART;
	hrtimer_forward_now(timer, next_interval(poller));
	return HRTIMER_RESTART;
}

static void poll_start(const struct op_run *run)
{
	struct poller *poller = this_cpu_ptr(&pollers);
	unsigned int index;

	run->source->start(run);
	for_each_set_bit(index, &poller->events, run->nr_events)
		run->source->read(&run->events[index]);
	poller->running = true;
	if (poller->events)
		hrtimer_start(&poller->timer, next_interval(poller), MODE);
}

static void poll_stop(const struct op_run *run)
{
	struct poller *poller = this_cpu_ptr(&pollers);

	poller->running = false;
	hrtimer_try_to_cancel(&poller->timer);
	run->source->stop(run);
}

static unsigned long poll_overdue(const struct op_run *run)
{
	return run->source->overdue(run);
}

static int poll_attach(struct op_run *run, unsigned long *events)
{
	struct poller *poller = this_cpu_ptr(&pollers);
	int err = run->source->attach(run, events);

	poller->run = run;
	poller->events = *events & op_sampled_events(run);
	poller->mean_interval = (u32)NSEC_PER_SEC / run->frequency;
	prandom_seed_state(&poller->random, get_random_u64());
	hrtimer_setup(&poller->timer, poll_counters, CLOCK_MONOTONIC, MODE);
	return err;
}

static void poll_detach(const struct op_run *run)
{
	hrtimer_cancel(&this_cpu_ptr(&pollers)->timer);
	run->source->detach(run);
}

static int poll_claim(struct op_run *run)
{
	return run->source->claim(run);
}

static void poll_release(const struct op_run *run)
{
	run->source->release(run);
}

const struct op_backend op_poll_backend = {
	.choice		= OP_POLL,
	.claim		= poll_claim,
	.release	= poll_release,
	.attach		= poll_attach,
	.detach		= poll_detach,
	.start		= poll_start,
	.stop		= poll_stop,
	.overdue	= poll_overdue,
};
