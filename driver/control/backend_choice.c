// SPDX-License-Identifier: GPL-2.0
/* Chooses the first back end that works, and records why the better ones do not. */
#include <linux/slab.h>

#include "driver/backend/backends.h"
#include "driver/control/backend_choice.h"
#include "driver/cpu/cpus.h"
#include "driver/kernel/memory.h"
#include "driver/run/arch.h"
#include "driver/sample/selftest.h"

enum provider {
	OWN_COUNTERS,
	PERF_COUNTERS,
	CLOCK,
};

/*
 * In order of preference. Polling tries perf's counters first: if perf offers any, the
 * kernel's driver may own the registers, and the module must not touch them.
 */
static struct candidate {
	enum op_choice choice;
	enum provider provider;
	const char *title, *reason;
	bool passed_selftest, passed_probe;
	bool skips_cpus;	/* it has no counters on some CPUs */
	u32 interrupt_ns, cycles_khz;
} candidates[] = {
	{ OP_NATIVE, OWN_COUNTERS, "The native back end",
	  "the module owns the counters and their interrupt" },
	{ OP_PERF, PERF_COUNTERS, "The perf back end",
	  "the kernel's own driver provides the counters" },
	{ OP_POLL, PERF_COUNTERS, "Polling through perf",
	  "a timer reads the counters of the kernel's own driver" },
	{ OP_POLL, OWN_COUNTERS, "Polling the registers",
	  "a timer reads the counters" },
	{ OP_TIMER, CLOCK, "The timer back end", "it needs no counters" },
};

#define for_each_candidate(candidate) \
	for (candidate = candidates; candidate < candidates + ARRAY_SIZE(candidates); candidate++)

static int set_backend(struct op_run *run, const struct candidate *candidate)
{
	const struct op_backend *backend = &op_timer_backend;

	if (candidate->provider != CLOCK && !op_arch.nr_counters)
		return op_refuse(run, -ENODEV, "this CPU has no performance counters");
	if (candidate->provider == OWN_COUNTERS) {
		backend = op_arch.native;
		if (!backend)
			return op_refuse(run, -ENODEV, "the module does not know these counters");
	} else if (candidate->provider == PERF_COUNTERS) {
		if (!IS_ENABLED(CONFIG_PERF_EVENTS))
			return op_refuse(run, -ENODEV, "the kernel has no PERF_EVENTS");
		backend = &op_perf_backend;
	}
	run->polled = candidate->choice == OP_POLL;
	run->source = run->polled ? backend : NULL;
	run->backend = run->polled ? &op_poll_backend : backend;
	return 0;
}

/* Makes a short run of the event @code on every CPU, and returns it. The caller frees it. */
static struct op_run *try_event(const struct op_run *run, unsigned int code, int *err)
{
	struct op_run *selftest = kzalloc(sizeof(*selftest), OP_GFP);

	if (!selftest)
		return NULL;
	op_selftest_make_run(selftest, run, code);
	*err = selftest->backend->claim(selftest);
	if (!*err) {
		*err = op_cpus_attach(selftest);
		if (!*err)
			op_cpus_detach();
		selftest->backend->release(selftest);
	}
	return selftest;
}

/* Tries the back end with cycles. A pass is remembered. */
static int run_selftest(struct op_run *run, struct candidate *candidate)
{
	int err;
	struct op_run *selftest = try_event(run, op_arch.cycles_code, &err);

	if (!selftest)
		return op_refuse(run, -ENOMEM, "there is no memory");
	/*
	 * -EINVAL would blame the user's events and end the search, but the self-test
	 * uses its own.
	 */
	if (err)
		err = op_refuse(run, err == -EINVAL ? -ENODEV : err, "%s", selftest->refusal);
	candidate->passed_selftest = !err;
	candidate->skips_cpus = selftest->skipped_cpus;
	candidate->interrupt_ns = selftest->interrupt_ns;
	candidate->cycles_khz = selftest->cycles_khz;
	kfree(selftest);
	return err;
}

/*
 * Tries an event counter too, if the run needs one. A failure is only a warning: the test
 * runs in the kernel, and a board may still permit counting in user mode.
 */
static void probe_event_counters(struct op_run *run, struct candidate *candidate)
{
	int err = -ENOMEM;

	if (!op_arch.probe_code || candidate->provider == CLOCK || candidate->passed_probe ||
	    (run->nr_events == 1 && run->events[0].kind == OP_KIND_CYCLES))
		return;
	kfree(try_event(run, op_arch.probe_code, &err));
	candidate->passed_probe = !err;
	if (err == -ETIME)
		op_remark(run, OP_WARNING,
			  "The event counters did not count in a self-test, so events other than cycles may give no samples. In the Secure state, the boot firmware must permit non-invasive debug.");
}

static bool samples_only_cycles(const struct op_run *run)
{
	const struct op_event *event;

	op_for_each_event(event, run)
		if (event->kind != OP_KIND_CYCLES || event->counts_only)
			return false;
	return true;
}

/* Returns the candidate that has the same counters, and does without their interrupt. */
static struct candidate *without_interrupt(struct candidate *candidate)
{
	struct candidate *other;

	for_each_candidate(other)
		if (other->choice == OP_POLL && other->provider == candidate->provider)
			return other;
	return candidate;
}

static int claim(struct op_run *run, struct candidate *wanted, enum op_choice choice)
{
	/* If every event only counts, the counters need to pass only the self-test of polling. */
	struct candidate *candidate = op_sampled_events(run) ? wanted : without_interrupt(wanted);
	int err = set_backend(run, candidate);

	if (!err && !candidate->passed_selftest)
		err = run_selftest(run, candidate);
	if (err)
		return err;
	/*
	 * Where all cores share one interrupt, the kernel's driver serves only the first.
	 * For cycles, a timer on every CPU gives a better profile than that.
	 */
	if (candidate->skips_cpus && choice == OP_AUTO && samples_only_cycles(run))
		return op_refuse(run, -ENODEV, "it has counters for only some of the CPUs");
	probe_event_counters(run, candidate);
	run->interrupt_ns = candidate->interrupt_ns;
	run->cycles_khz = candidate->cycles_khz;
	if (candidate != wanted)
		run->backend = run->source;
	return run->backend->claim(run);
}

static void explain(struct op_run *run, const struct candidate *candidate)
{
	struct op_event *event;

	op_remark(run, OP_REASON, "The back end is %s: %s.",
		  op_choice_names[candidate->choice],
		  op_sampled_events(run) ? candidate->reason : "counting needs no interrupt");
	if (run->polled && op_sampled_events(run)) {
		char rate[sizeof("4,294,967,295")];

		if (run->frequency < 1000)
			snprintf(rate, sizeof(rate), "%u", run->frequency);
		else
			snprintf(rate, sizeof(rate), "%u,%03u", run->frequency / 1000,
				 run->frequency % 1000);
		op_remark(run, OP_SUBSTITUTION,
			  "The counters are polled about %s times a second, not sampled on overflow; the profile is approximate.",
			  rate);
	}
	op_for_each_event(event, run) {
		if (candidate->provider != CLOCK || event->is_time)
			continue;
		op_remark(run, OP_SUBSTITUTION,
			  "Time on a timer stands in for %s, one nanosecond for each cycle.",
			  event->name);
		event->is_time = true;
		strscpy(event->name, OP_TIMER_EVENT_NAME, sizeof(event->name));
	}
}

/* On success the chosen back end has been claimed, and the caller must release it. */
int op_choose_backend(struct op_run *run, enum op_choice choice)
{
	struct candidate *candidate;
	int err = -ENODEV;

	if (run->events[0].is_time) {
		op_remark(run, OP_REASON, "No slot is enabled, so time is sampled.");
		choice = OP_TIMER;
	} else if (choice == OP_AUTO && !op_arch.nr_counters) {
		op_remark(run, OP_REASON, "This CPU has no performance counters.");
		choice = OP_TIMER;
	}

	for_each_candidate(candidate) {
		if (choice != OP_AUTO && choice != candidate->choice)
			continue;
		err = claim(run, candidate, choice);
		if (!err)
			explain(run, candidate);
		if (!err || err == -EINVAL || err == -ENOMEM)
			break;
		op_remark(run, OP_REASON, "%s cannot be used: %s.", candidate->title, run->refusal);
	}
	return err;
}

/* Called when a back end that passed its self-test has failed: later starts test again. */
void op_forget_selftests(void)
{
	struct candidate *candidate;

	for_each_candidate(candidate)
		candidate->passed_selftest = false;
}
