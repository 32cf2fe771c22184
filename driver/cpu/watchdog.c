// SPDX-License-Identifier: GPL-2.0
/*
 * Restarts stalled counters. A counter stalls if it wraps without raising its interrupt,
 * or loses its settings while the core is powered down; it would then give no more
 * samples.
 *
 * A timer on each CPU asks the back end which counters are overdue. An overdue counter
 * may only have its interrupt still on the way, so it counts as stalled when two checks
 * in a row find it overdue and no sample came between them.
 */
#include <linux/sched.h>

#include "driver/cpu/totals.h"
#include "driver/cpu/watchdog.h"
#include "driver/kernel/compat.h"
#include "driver/run/backend.h"
#include "driver/sample/throttle.h"

#define INTERVAL	(HZ / 10)
#define SECOND_LOOK	(msecs_to_jiffies(10) + 1)
/* After this many restarts in a row without a sample, the interrupt is taken for dead. */
#define SILENT_REVIVALS	3

struct watchdog {
	struct timer_list timer;
	/*
	 * Bits for events: those overdue at the last check, and those that a restart did
	 * not cure.
	 */
	unsigned long suspects, beyond_revival;
	u32 overflows[OP_MAX_SLOTS];	/* each event's, at the last check */
	unsigned int silent_revivals;
	bool revived;
};

static DEFINE_PER_CPU(struct watchdog, watchdogs);
static struct work_struct *alarm_work;

static unsigned long take_heard_events(struct watchdog *dog, const struct op_run *run)
{
	const u64 *overflows = this_cpu_ptr(&op_channels)->overflows;
	unsigned long events = 0;
	unsigned int index;

	for (index = 0; index < run->nr_events; index++) {
		u32 now = READ_ONCE(overflows[index]);

		if (now != dog->overflows[index])
			events |= BIT(index);
		dog->overflows[index] = now;
	}
	return events;
}

static void revive(struct watchdog *dog, const struct op_run *run, unsigned long events)
{
	/* Read the counters now, or a counter that was reset would seem to have wrapped. */
	op_totals_update();
	run->backend->stop(run);
	this_cpu_ptr(&op_channels)->stats[OP_STAT_MISSED] += hweight_long(events);
	/* An idle core may lose its counters in every sleep, which says nothing of the interrupt. */
	if (!run->polled && events & op_sampled_events(run) && !is_idle_task(current))
		dog->silent_revivals++;
	/* Check again: an NMI may have throttled this CPU since examine() did. */
	if (!this_cpu_read(op_throttles.paused)) {
		run->backend->start(run);
		dog->beyond_revival = events & run->backend->overdue(run);
	}
	dog->revived |= !!(events & ~dog->beyond_revival);
	schedule_work(alarm_work);
}

static void examine(struct watchdog *dog, const struct op_run *run)
{
	unsigned long overdue = this_cpu_read(op_throttles.paused) ? 0 : run->backend->overdue(run);
	unsigned long heard = take_heard_events(dog, run);
	unsigned long stalled = overdue & dog->suspects & ~heard;

	if (heard)
		dog->silent_revivals = 0;
	dog->suspects = stalled ? 0 : overdue & ~heard;
	if (stalled)
		revive(dog, run, stalled);
}

static void look(struct timer_list *timer)
{
	struct watchdog *dog = container_of(timer, struct watchdog, timer);
	const struct op_run *run;
	unsigned long flags;

	local_irq_save(flags);
	run = this_cpu_read(op_throttles.run);
	if (run) {
		examine(dog, run);
		mod_timer(timer, jiffies + (dog->suspects ? SECOND_LOOK : INTERVAL));
	}
	local_irq_restore(flags);
}

void op_watchdog_start(const struct op_run *run)
{
	struct watchdog *dog = this_cpu_ptr(&watchdogs);

	memset(dog->overflows, 0, sizeof(dog->overflows));
	dog->suspects = 0;
	dog->beyond_revival = 0;
	dog->silent_revivals = 0;
	dog->revived = false;
	if (run->backend->overdue && !run->is_selftest)
		mod_timer(&dog->timer, jiffies + INTERVAL);
}

void op_watchdog_stop(unsigned int cpu)
{
	timer_delete_sync(&per_cpu(watchdogs, cpu).timer);
}

bool op_watchdog_found_silence(unsigned int cpu)
{
	return READ_ONCE(per_cpu(watchdogs, cpu).silent_revivals) >= SILENT_REVIVALS;
}

unsigned long op_watchdog_lost_events(unsigned int cpu)
{
	return READ_ONCE(per_cpu(watchdogs, cpu).beyond_revival);
}

bool op_watchdog_revived(unsigned int cpu)
{
	return READ_ONCE(per_cpu(watchdogs, cpu).revived);
}

void op_watchdog_init(struct work_struct *alarm)
{
	int cpu;

	alarm_work = alarm;
	/* The timers are deferrable: an idle CPU has no samples to miss, and need not be woken. */
	for_each_possible_cpu(cpu)
		timer_setup(&per_cpu(watchdogs, cpu).timer, look, TIMER_DEFERRABLE | TIMER_PINNED);
}
