// SPDX-License-Identifier: GPL-2.0
/* The perf back end: samples through in-kernel perf counters, if the kernel drives the PMU. */
#include <linux/perf_event.h>

#include "driver/backend/backends.h"
#include "driver/run/arch.h"
#include "driver/run/event_attr.h"
#include "driver/sample/sample.h"
#include "driver/sample/throttle.h"

/* The value of hw.interrupts while perf itself has throttled an event. */
#define THROTTLED_BY_PERF	(~0ULL)

struct counter {
	struct perf_event *perf;
	u64 last_count;		/* at the last poll */
	u64 due;		/* the count at which the next overflow comes */
};

struct cpu_counters {
	bool running, stopping;
	struct counter counters[OP_MAX_SLOTS];
};

static DEFINE_PER_CPU(struct cpu_counters, cpu_counters);

static struct counter *counter_of(const struct op_event *event)
{
	return &this_cpu_ptr(&cpu_counters)->counters[event->index];
}

/* Returns the event's perf counter on this CPU, or NULL if it is not scheduled on the PMU. */
static struct perf_event *active_perf(const struct op_event *event)
{
	struct perf_event *perf = READ_ONCE(counter_of(event)->perf);

	return perf && perf->state == PERF_EVENT_STATE_ACTIVE ? perf : NULL;
}

static void note_next_overflow(struct counter *counter, struct perf_event *perf)
{
	counter->due = local64_read(&perf->count) + local64_read(&perf->hw.period_left);
}

static bool is_stopped(const struct perf_event *perf)
{
	return perf->hw.state & PERF_HES_STOPPED;
}

/*
 * When whole periods have passed, perf starts the next from zero. Credit it with the
 * @counted events that belong to it, or the code that follows would get too few samples.
 */
static noinline void shorten_period(struct perf_event *perf, u32 counted)
{
	s64 left;

	if (is_stopped(perf) || perf->hw.interrupts == THROTTLED_BY_PERF)
		return;
	perf->pmu->stop(perf, PERF_EF_UPDATE);
	left = local64_read(&perf->hw.period_left) - counted;
	local64_set(&perf->hw.period_left, max_t(s64, left, 1));
	perf->pmu->start(perf, PERF_EF_RELOAD);
}

/* For an overflow that perf has just read and rearmed, returns op_sample()'s weight. */
static u32 late_periods(const struct op_event *event, struct perf_event *perf)
{
	struct counter *counter = counter_of(event);
	u32 delay = clamp_t(s64, local64_read(&perf->count) - counter->due, 0, U32_MAX);

	if (unlikely(delay >= event->period))
		shorten_period(perf, delay % event->period);
	note_next_overflow(counter, perf);
	return op_late_periods(event, delay);
}

/* The overflow interrupt, an NMI on x86. */
static void perf_overflow(struct perf_event *perf, struct perf_sample_data *data,
			  struct pt_regs *regs)
{
	const struct op_event *event = perf->overflow_handler_context;

	/*
	 * perf starts a counter by itself when it creates or reschedules it. If we are
	 * not running, stop it again, unless perf_stop() is doing that right now.
	 */
	if (unlikely(!__this_cpu_read(cpu_counters.running))) {
		if (!__this_cpu_read(cpu_counters.stopping))
			perf->pmu->stop(perf, PERF_EF_UPDATE);
		return;
	}
	/* perf has already loaded the period that begins now, so this is the one after it. */
	if (event->spread)
		perf->hw.sample_period = op_next_period(event);
	op_sample(event, regs, in_nmi() ? 0 : late_periods(event, perf));
	if (unlikely(perf->hw.interrupts == THROTTLED_BY_PERF))
		op_throttle_report_external(event);
}

/*
 * Must not run in an NMI. The PMU is disabled around the change, because Intel's driver
 * applies some changes only when the PMU is enabled again.
 */
static void set_counting(struct perf_event *perf, bool counting)
{
	struct pmu *pmu = perf->pmu;

	pmu->pmu_disable(pmu);
	if (counting)
		pmu->start(perf, PERF_EF_RELOAD);
	else
		pmu->stop(perf, PERF_EF_UPDATE);
	pmu->pmu_enable(pmu);
}

/* Counters that raise no interrupt are never stopped, since nothing must be held back. */
static void perf_start(const struct op_run *run)
{
	const struct op_event *event;
	struct perf_event *perf;

	__this_cpu_write(cpu_counters.running, true);
	op_for_each_event(event, run) {
		perf = active_perf(event);
		if (!perf)
			continue;
		/* perf restarts a counter that it throttled, and warns if one starts twice. */
		if (is_stopped(perf) && perf->hw.interrupts != THROTTLED_BY_PERF)
			set_counting(perf, true);
		note_next_overflow(counter_of(event), perf);
	}
}

/*
 * perf warns if a counter is stopped twice, and AMD's NMI handler warns if one is stopped
 * while its overflow is pending. So when called in an NMI, only clear `running`: each
 * counter then stops itself in perf_overflow(). Outside an NMI, `stopping` tells
 * perf_overflow() to leave the counters to us.
 */
static void perf_stop(const struct op_run *run)
{
	const struct op_event *event;
	struct perf_event *perf;

	if (in_nmi() || run->polled) {
		this_cpu_write(cpu_counters.running, false);
		return;
	}
	this_cpu_write(cpu_counters.stopping, true);
	this_cpu_write(cpu_counters.running, false);
	op_for_each_event(event, run) {
		perf = active_perf(event);
		if (perf && !event->counts_only)
			set_counting(perf, false);
	}
	this_cpu_write(cpu_counters.stopping, false);
}

static unsigned long perf_overdue(const struct op_run *run)
{
	const struct op_event *event;
	struct perf_event *perf;
	unsigned long overdue = 0;

	op_for_each_event(event, run) {
		perf = active_perf(event);
		/* Another user of perf has taken the event's hardware counter. */
		if (!perf && counter_of(event)->perf)
			overdue |= BIT(event->index);
		if (!perf || !op_interrupts(event) || perf->hw.interrupts == THROTTLED_BY_PERF)
			continue;
		perf->pmu->read(perf);
		if (is_stopped(perf) || local64_read(&perf->hw.period_left) < 0)
			overdue |= BIT(event->index);
	}
	return overdue;
}

static u32 perf_read(const struct op_event *event)
{
	struct counter *counter = counter_of(event);
	struct perf_event *perf = active_perf(event);
	u64 before = counter->last_count;

	if (!perf)
		return 0;
	perf->pmu->read(perf);
	counter->last_count = local64_read(&perf->count);
	return min_t(u64, counter->last_count - before, U32_MAX);
}

/* Whether both @event and an earlier event of its run count cycles. */
static bool repeats_cycles(const struct op_event *event)
{
	const struct op_event *earlier;

	for (earlier = event->run->events; earlier < event; earlier++)
		if (earlier->kind == OP_KIND_CYCLES)
			return event->kind == OP_KIND_CYCLES;
	return false;
}

/*
 * On a hybrid x86 CPU, raw events reach only the big cores. So use perf's generic number
 * for an event that has one.
 */
static void describe(struct perf_event_attr *attr, const struct op_event *event, u8 unwanted_modes)
{
	int generic = op_arch_generic_config(event);

	op_attr_set_event(attr, event, unwanted_modes);
	if (generic >= 0) {
		attr->type = PERF_TYPE_HARDWARE;
		attr->config = generic;
	} else if (op_arch.other_cycles_code && repeats_cycles(event)) {
		attr->type = PERF_TYPE_RAW;
		attr->config = op_arch.other_cycles_code;
	}
}

static struct perf_event *create(const struct op_event *event, int cpu)
{
	struct perf_event_attr attr = { .size = sizeof(attr), .pinned = 1 };
	struct perf_event *perf;

	describe(&attr, event, op_hardware_filter(event));
	if (op_interrupts(event))
		attr.sample_period = event->period;
	perf = perf_event_create_kernel_counter(&attr, cpu, NULL, perf_overflow, (void *)event);
	if (!IS_ERR(perf) || !op_hardware_filter(event) || event->counts_only)
		return perf;

	/* Some PMUs cannot filter by CPU mode. Retry without, since op_sample() filters too. */
	describe(&attr, event, 0);
	return perf_event_create_kernel_counter(&attr, cpu, NULL, perf_overflow, (void *)event);
}

static void perf_detach(const struct op_run *run)
{
	const struct op_event *event;
	struct perf_event *perf;

	op_for_each_event(event, run) {
		perf = xchg(&counter_of(event)->perf, NULL);
		if (perf)
			perf_event_release_kernel(perf);
	}
}

static int check_counter(struct op_run *run, const struct op_event *event,
			 struct perf_event *perf)
{
	/* Only perf_event_open() checks this flag. An in-kernel counter would just never fire. */
	if (op_interrupts(event) && perf->pmu->capabilities & PERF_PMU_CAP_NO_INTERRUPT)
		return op_refuse(run, -ENXIO, "the kernel's driver has no interrupt for the counters");
	if (perf->state != PERF_EVENT_STATE_ACTIVE)
		return op_refuse(run, -EINVAL,
				 "no counter is free for %s, so only %u of the events fit; enable fewer events, or end the NMI watchdog and other users of perf",
				 event->name, event->index);
	return 0;
}

/*
 * Whether perf's error means that this CPU lacks the event, or a PMU driver. With several
 * kinds of core that is no failure: the event just does not cover that CPU.
 */
static bool is_unsupported(int error)
{
	return error == -ENOENT || error == -EINVAL || error == -EOPNOTSUPP || error == -ENODEV;
}

static int perf_attach(struct op_run *run, unsigned long *events)
{
	const struct op_event *event;
	struct perf_event *perf;
	int err = 0;

	op_for_each_event(event, run) {
		if (err || !(*events & BIT(event->index)))
			continue;
		perf = create(event, smp_processor_id());
		if (!IS_ERR(perf)) {
			WRITE_ONCE(counter_of(event)->perf, perf);
			err = check_counter(run, event, perf);
		} else if (is_unsupported(PTR_ERR(perf))) {
			*events &= ~BIT(event->index);
		} else {
			err = op_refuse(run, PTR_ERR(perf), "perf refuses %s (error %ld)",
					event->name, PTR_ERR(perf));
		}
	}
	if (err)
		perf_detach(run);
	return err;
}

/* Creates a counter on the first CPU that accepts @attr. It is disabled, so no register changes. */
static struct perf_event *create_anywhere(struct perf_event_attr *attr)
{
	struct perf_event *perf = ERR_PTR(-ENODEV);
	int cpu;

	attr->size = sizeof(*attr);
	attr->disabled = 1;
	for_each_online_cpu(cpu) {
		perf = perf_event_create_kernel_counter(attr, cpu, NULL, NULL, NULL);
		if (!IS_ERR(perf) || !is_unsupported(PTR_ERR(perf)))
			break;
	}
	return perf;
}

static int offered(struct perf_event_attr *attr)
{
	struct perf_event *perf = create_anywhere(attr);

	return IS_ERR(perf) ? PTR_ERR(perf) : perf_event_release_kernel(perf);
}

int op_perf_has_counters(void)
{
	struct perf_event_attr attr = {
		.type = PERF_TYPE_HARDWARE,
		.config = PERF_COUNT_HW_CPU_CYCLES,
	};
	int err = offered(&attr);

	return err == -ENOMEM ? err : !err || err == -EBUSY;
}

static int perf_claim(struct op_run *run)
{
	const struct op_event *event;
	struct perf_event_attr attr;
	int err;

	op_for_each_event(event, run) {
		attr = (struct perf_event_attr){};
		describe(&attr, event, 0);
		err = offered(&attr);
		if (is_unsupported(err) && event->kind == OP_KIND_CYCLES)
			return op_refuse(run, -ENODEV, "the kernel has no driver for the counters");
		if (is_unsupported(err))
			return op_refuse(run, -EINVAL, "the kernel's driver cannot count %s; see ophelp",
					 event->name);
		if (err)
			return op_refuse(run, err, "perf refuses %s (error %d)", event->name, err);
		describe(&attr, event, event->unwanted_modes);
		if (event->counts_only && event->unwanted_modes && is_unsupported(offered(&attr)))
			return op_refuse_filter(run, event);
	}
	return 0;
}

static void perf_release(const struct op_run *run)
{
}

const struct op_backend op_perf_backend = {
	.choice		= OP_PERF,
	.claim		= perf_claim,
	.release	= perf_release,
	.attach		= perf_attach,
	.detach		= perf_detach,
	.start		= perf_start,
	.stop		= perf_stop,
	.overdue	= perf_overdue,
	.read		= perf_read,
};
