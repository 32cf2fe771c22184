// SPDX-License-Identifier: GPL-2.0
/*
 * Adds up each slot's events in 64 bits.
 *
 * A slot that only counts has no interrupt. Its counter runs freely, and is read when
 * someone asks for the total, when the CPU switches to or from a counted process, and by a
 * timer, so that it cannot wrap unseen. A slot that samples is totalled from its overflows.
 */
#include <linux/ktime.h>
#include <linux/smp.h>

#include "driver/cpu/counted_tasks.h"
#include "driver/cpu/totals.h"
#include "driver/kernel/compat.h"
#include "driver/run/backend.h"

#define MODE		HRTIMER_MODE_REL_PINNED_HARD
/* To wrap 32 bits in this time takes 67 events in each nanosecond. */
#define INTERVAL	(64 * NSEC_PER_MSEC)
/* A cycle counter at 4.3 GHz wraps in this time. */
#define UNSAFE_GAP	NSEC_PER_SEC

struct totaller {
	const struct op_run *run;	/* NULL unless this CPU counts */
	unsigned long events;		/* a bit for each event that only counts here */
	struct hrtimer timer;
};

static DEFINE_PER_CPU(struct totaller, totallers);
static bool may_have_wrapped;

static void read_counters(const struct totaller *totaller, bool is_wanted)
{
	const struct op_run *run = totaller->run;
	u64 *totals = this_cpu_ptr(&op_channels)->totals;
	unsigned int index;
	u32 counted;

	for_each_set_bit(index, &totaller->events, run->nr_events) {
		counted = (run->source ?: run->backend)->read(&run->events[index]);
		if (is_wanted)
			totals[run->events[index].slot] += counted;
	}
}

/* What was counted since the last reading belongs to the current task. */
void op_totals_update(void)
{
	const struct totaller *totaller = this_cpu_ptr(&totallers);

	if (totaller->run && totaller->events)
		read_counters(totaller, op_current_is_counted());
}

/* Hard interrupt context. */
static enum hrtimer_restart read_in_time(struct hrtimer *timer)
{
	op_totals_update();
	if (hrtimer_forward_now(timer, INTERVAL) > UNSAFE_GAP / INTERVAL)
		WRITE_ONCE(may_have_wrapped, true);
	return HRTIMER_RESTART;
}

void op_totals_start(const struct op_run *run, unsigned long events)
{
	struct totaller *totaller = this_cpu_ptr(&totallers);

	totaller->run = run;
	totaller->events = events & ~op_sampled_events(run);
	if (!totaller->events)
		return;
	read_counters(totaller, false);
	hrtimer_setup(&totaller->timer, read_in_time, CLOCK_MONOTONIC, MODE);
	hrtimer_start(&totaller->timer, INTERVAL, MODE);
}

/* The events that this CPU's overflows stand for. The poll back end adds its readings itself. */
static u64 sampled_so_far(const struct op_run *run, unsigned int slot)
{
	const struct op_event *event;

	op_for_each_event(event, run)
		if (event->slot == slot && !run->polled && !event->is_default)
			return this_cpu_ptr(&op_channels)->overflows[event->index] * event->period;
	return 0;
}

void op_totals_stop(void)
{
	struct totaller *totaller = this_cpu_ptr(&totallers);
	const struct op_event *event;

	if (!totaller->run)
		return;
	local_irq_disable();
	op_totals_update();
	op_for_each_event(event, totaller->run)
		this_cpu_ptr(&op_channels)->totals[event->slot] +=
			sampled_so_far(totaller->run, event->slot);
	totaller->run = NULL;
	local_irq_enable();
	if (totaller->events)
		hrtimer_cancel(&totaller->timer);
}

void op_totals_zero(void)
{
	int cpu;

	may_have_wrapped = false;
	for_each_possible_cpu(cpu)
		memset(per_cpu(op_channels.totals, cpu), 0, sizeof_field(struct op_channel, totals));
}

void op_totals_review(struct op_run *run)
{
	if (READ_ONCE(may_have_wrapped))
		op_remark(run, OP_WARNING,
			  "A CPU took no interrupt for over a second, so a counter may have wrapped unseen, and the totals may be too low.");
}

struct reading {
	unsigned int slot;
	u64 total;
};

static void read_here(void *data)
{
	const struct op_run *run = this_cpu_read(totallers.run);
	struct reading *reading = data;

	op_totals_update();
	reading->total = this_cpu_ptr(&op_channels)->totals[reading->slot];
	if (run)
		reading->total += sampled_so_far(run, reading->slot);
}

u64 op_totals_read(unsigned int cpu, unsigned int slot)
{
	struct reading reading = { slot };

	/* The call fails for a CPU that is offline, whose total no longer changes. */
	if (smp_call_function_single(cpu, read_here, &reading, true))
		return per_cpu(op_channels.totals, cpu)[slot];
	return reading.total;
}
