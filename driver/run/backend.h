/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A source of samples. It fills this table, calls op_sample() for each
 * overflow, and holds no policy.
 */
#ifndef OPROFILE_BACKEND_H
#define OPROFILE_BACKEND_H

#include "driver/run/run.h"

struct op_backend {
	enum op_choice choice;

	/*
	 * Process context. Checks the events and takes the hardware. It says why
	 * not with op_refuse(): -EINVAL blames the events and ends the search for
	 * a back end; any other error lets the next one try. With run->polled set,
	 * the counters will be polled and must not interrupt.
	 */
	int (*claim)(struct op_run *run);
	void (*release)(const struct op_run *run);

	/*
	 * On the CPU, and may sleep. @events has a bit for each event to count
	 * there; attach clears those that this CPU cannot count.
	 */
	int (*attach)(struct op_run *run, unsigned long *events);
	void (*detach)(const struct op_run *run);

	/*
	 * On the CPU, with interrupts off; stop also from inside op_sample().
	 * Counts survive a stop. Start rebuilds all state of the hardware, and
	 * rearms whatever has passed its overflow.
	 */
	void (*start)(const struct op_run *run);
	void (*stop)(const struct op_run *run);

	/*
	 * Optional; on the CPU, with interrupts off. A bit for each event that
	 * should have interrupted by now, or whose counter has lost its settings.
	 */
	unsigned long (*overdue)(const struct op_run *run);

	/* For polling; on the CPU, with interrupts off. The count since the last call. */
	u32 (*read)(const struct op_event *event);
};

/* The modes that the hardware should leave out. Polls are filtered as they land. */
static inline u8 op_hardware_filter(const struct op_event *event)
{
	return event->run->polled || event->run->is_selftest ? 0 : event->unwanted_modes;
}

/*
 * For a counter that has passed 0 by @count: the value that overflows one
 * period after that, which keeps the number of samples true. When the interrupt
 * was so late that this moment is past or too close, it is a period from now.
 */
static __always_inline long op_next_count(unsigned long count, u32 period)
{
	return (count < period - period / 8 ? count : 0) - period;
}

#endif /* OPROFILE_BACKEND_H */
