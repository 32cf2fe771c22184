// SPDX-License-Identifier: GPL-2.0
/*
 * Attaches a run to the CPUs and detaches it. Both happen only through the callbacks of
 * one CPU hotplug state, so a start, a stop, a suspend and a CPU that comes or goes all
 * run the same code.
 */
#include <linux/cpu.h>
#include <linux/cpuhotplug.h>

#include "driver/cpu/counted_tasks.h"
#include "driver/cpu/cpus.h"
#include "driver/cpu/totals.h"
#include "driver/cpu/watchdog.h"
#include "driver/run/arch.h"
#include "driver/sample/selftest.h"
#include "driver/sample/throttle.h"

/* The cycles or nanoseconds that an interrupt may take to arrive, with interrupts on. */
#define USUAL_LATENCY	10000

static struct op_run *attached;
static bool sampling;
static enum cpuhp_state hotplug_state;
static struct work_struct *review_work;

static DEFINE_PER_CPU(bool, is_attached);
static DEFINE_PER_CPU(unsigned long, attached_events);
/* A bit for each event of the run that this CPU does not count. */
static DEFINE_PER_CPU(unsigned long, uncovered_events);

static void start_this_cpu(void *unused)
{
	unsigned long flags;

	local_irq_save(flags);
	if (this_cpu_read(is_attached)) {
		memset(this_cpu_ptr(&op_channels)->overflows, 0,
		       sizeof_field(struct op_channel, overflows));
		op_throttle_start(attached);
		if (!attached->is_selftest)
			op_totals_start(attached, this_cpu_read(attached_events));
		op_watchdog_start(attached);
	}
	local_irq_restore(flags);
}

static int detach_cpu(unsigned int cpu)
{
	if (!this_cpu_xchg(is_attached, false))
		return 0;
	op_totals_stop();
	op_counted_tasks_detach();
	local_irq_disable();
	op_throttle_stop();
	local_irq_enable();
	op_watchdog_stop(cpu);
	attached->backend->detach(attached);
	op_throttle_sync(cpu);
	return 0;
}

static int selftest_this_cpu(unsigned int cpu)
{
	int err;

	op_selftest_prepare();
	start_this_cpu(NULL);
	err = op_selftest_observe(attached);
	detach_cpu(cpu);
	return err;
}

static int add_rings_and_attach(struct op_run *run, unsigned int cpu, unsigned long *events)
{
	const struct op_event *event;
	int err;

	if (!run->is_selftest && op_run_records(run) && op_channel_add_rings(cpu, run->shapes))
		return op_refuse(run, -ENOMEM,
				 "there is no memory for the rings of CPU %u, which take %lu KiB; lower cpu_buffer_size or buffer_size",
				 cpu, (run->shapes[OP_SAMPLE_RING].size +
				       run->shapes[OP_SIDEBAND_RING].size) >> 10);
	op_for_each_event(event, run)
		if (event->is_time || op_arch_counts_here(event))
			*events |= BIT(event->index);
	err = op_counted_tasks_attach(run) ?: run->backend->attach(run, events);
	if (err)
		op_counted_tasks_detach();
	return err;
}

static int attach_cpu(unsigned int cpu)
{
	unsigned long events = 0;
	int err = add_rings_and_attach(attached, cpu, &events);

	this_cpu_write(is_attached, !err);
	this_cpu_write(attached_events, events);
	this_cpu_or(uncovered_events, err ? ~0UL : ~events);
	if (attached->is_selftest) {
		attached->skipped_cpus |= !events;
		return err || !events ? err : selftest_this_cpu(cpu);
	}
	if (!sampling)
		return err;

	/*
	 * This CPU came online during a run. Return success even if attaching failed,
	 * since an error would keep the CPU offline. The review then puts a warning into
	 * the recording.
	 */
	start_this_cpu(NULL);
	schedule_work(review_work);
	return 0;
}

/* With several kinds of core, some CPUs may lack an event. Refuse one that all of them lack. */
static int check_coverage(struct op_run *run)
{
	const struct op_event *event;
	unsigned long covered = 0;
	int cpu;

	for_each_online_cpu(cpu)
		covered |= ~per_cpu(uncovered_events, cpu);
	op_for_each_event(event, run)
		if (!(covered & BIT(event->index)))
			return op_refuse(run, -EINVAL,
					 "this CPU lacks the event in slot %u, %s (code %#x, unit mask %#x); see ophelp",
					 event->slot, event->name, event->code, event->unit_mask);
	return 0;
}

/* Sets how long after its overflow a sample still counts as on time. */
static void set_max_delays(struct op_run *run)
{
	struct op_event *event;
	u32 delay;

	op_for_each_event(event, run) {
		delay = USUAL_LATENCY + 2 * run->interrupt_ns;
		if (event->is_time)
			delay += hrtimer_resolution;
		event->max_delay = min(delay, op_shortest_period(event) - 1);
	}
}

int op_cpus_attach(struct op_run *run)
{
	int cpu, state, err;

	set_max_delays(run);
	for_each_possible_cpu(cpu)
		per_cpu(uncovered_events, cpu) = 0;
	attached = run;
	run->refusal[0] = '\0';
	state = cpuhp_setup_state(CPUHP_AP_ONLINE_DYN, "oprofile:online", attach_cpu, detach_cpu);
	if (state < 0)
		return run->refusal[0] ? state :
		       op_refuse(run, state, "the CPUs could not be set up (error %d)", state);
	hotplug_state = state;
	err = check_coverage(run);
	if (err)
		op_cpus_detach();
	return err;
}

void op_cpus_start(void)
{
	cpus_read_lock();
	sampling = true;
	on_each_cpu(start_this_cpu, NULL, true);
	cpus_read_unlock();
}

void op_cpus_detach(void)
{
	cpuhp_remove_state(hotplug_state);
	sampling = false;
}

static void remark_on_coverage(struct op_run *run, const struct op_event *event)
{
	static struct cpumask cpus;
	int cpu;

	cpumask_clear(&cpus);
	for_each_possible_cpu(cpu)
		if (per_cpu(uncovered_events, cpu) & BIT(event->index))
			cpumask_set_cpu(cpu, &cpus);
	if (!cpumask_empty(&cpus))
		op_remark(run, OP_WARNING, "%s does not cover CPU%s %*pbl, which cannot count it.",
			  event->name, cpumask_weight(&cpus) > 1 ? "s" : "", cpumask_pr_args(&cpus));
}

int op_cpus_review(struct op_run *run)
{
	const struct op_event *event;
	int cpu, silent = -1;

	cpus_read_lock();
	for_each_online_cpu(cpu) {
		if (!sampling || !per_cpu(is_attached, cpu))
			continue;
		per_cpu(uncovered_events, cpu) |= op_watchdog_lost_events(cpu);
		if (op_watchdog_found_silence(cpu))
			silent = cpu;
		if (op_watchdog_revived(cpu))
			op_remark(run, OP_WARNING,
				  "A counter stalled and was started again; each stall, counted in stats/cpuN/overflow_missed, hides about 0.1 s.");
	}
	op_for_each_event(event, run)
		remark_on_coverage(run, event);
	if (sampling)
		op_totals_review(run);
	cpus_read_unlock();
	return silent;
}

void op_cpus_init(struct work_struct *review)
{
	review_work = review;
	op_throttle_init();
	op_watchdog_init(review);
}
