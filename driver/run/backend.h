/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The interface of a back end, which is a source of samples. A back end fills this table
 * and calls op_sample() for each overflow. Periods, filters, throttling and recovery are
 * decided elsewhere.
 */
#ifndef OPROFILE_BACKEND_H
#define OPROFILE_BACKEND_H

#include <linux/kernel.h>

#include "driver/run/run.h"

struct op_backend {
	enum op_choice choice;

	/*
	 * Process context. Checks the events and takes the hardware. On failure it gives
	 * the reason with op_refuse(). -EINVAL means that the events are wrong and, like
	 * -ENOMEM, ends the search for a back end; after other errors the next one is
	 * tried. Only the events for which op_interrupts() holds may interrupt.
	 */
	int (*claim)(struct op_run *run);
	void (*release)(const struct op_run *run);

	/*
	 * Both run on the CPU concerned, and may sleep. @events has a bit for each event
	 * to count there; attach clears the bits of those that this CPU cannot count.
	 */
	int (*attach)(struct op_run *run, unsigned long *events);
	void (*detach)(const struct op_run *run);

	/*
	 * Both run on the CPU concerned, with interrupts off; stop is also called from
	 * inside op_sample(). Counts survive a stop. Start must program all the
	 * hardware's state afresh, and rearm any counter that has passed its overflow.
	 */
	void (*start)(const struct op_run *run);
	void (*stop)(const struct op_run *run);

	/*
	 * Optional; runs on the CPU concerned, with interrupts off. Returns a bit for
	 * each event that should have interrupted by now, or whose counter has lost its
	 * settings.
	 */
	unsigned long (*overdue)(const struct op_run *run);

	/*
	 * Returns the count since the last call, for an event that does not interrupt. Runs on
	 * the CPU concerned, with interrupts off, and perhaps inside the scheduler.
	 */
	u32 (*read)(const struct op_event *event);
};

static inline bool op_interrupts(const struct op_event *event)
{
	return !event->run->polled && !event->counts_only;
}

/*
 * The CPU modes that the counter should not count. A polled run counts all of them, and
 * op_sample() filters by the mode that each poll interrupts. A self-test needs every
 * sample. An event that only counts has no other filter, so a back end whose counters cannot
 * filter must refuse it, with op_refuse_filter().
 */
static inline u8 op_hardware_filter(const struct op_event *event)
{
	if (event->counts_only)
		return event->unwanted_modes;
	return event->run->polled || event->run->is_selftest ? 0 : event->unwanted_modes;
}

static inline int op_refuse_filter(struct op_run *run, const struct op_event *event)
{
	return op_refuse(run, -EINVAL,
			 "this machine cannot count %s for kernel or user code alone; count both",
			 event->name);
}

static __always_inline u32 op_shortest_period(const struct op_event *event)
{
	return event->period - event->spread / 2;
}

/*
 * The length of the period that begins now. Varying it keeps the samples from falling in step
 * with a loop of about the same length, and so always on the same part of it.
 */
static __always_inline u32 op_next_period(const struct op_event *event)
{
	u32 random;

	if (likely(!event->spread))
		return event->period;
	random = __this_cpu_read(op_channels.random) * 1664525 + 1013904223;
	__this_cpu_write(op_channels.random, random);
	return op_shortest_period(event) + reciprocal_scale(random, event->spread);
}

/* Tells the throttle that an interrupt came a whole period late, as it does in a storm. */
static __always_inline void op_note_skipped_period(void)
{
	__this_cpu_write(op_channels.skipped_period, true);
}

/*
 * For a sample that is taken @delay events after its overflow, returns what op_sample()
 * wants as its weight: 0 if it is on time, or else the number of periods that it stands for.
 */
static __always_inline u32 op_late_periods(const struct op_event *event, u32 delay)
{
	if (likely(delay <= event->max_delay))
		return 0;
	if (delay >= event->period)
		op_note_skipped_period();
	/* Only the kernel turns interrupts off, so the delay is none of a user-only event's. */
	if (event->unwanted_modes & PERF_RECORD_MISC_KERNEL)
		return 0;
	return 1 + delay / event->period;
}

#endif /* OPROFILE_BACKEND_H */
