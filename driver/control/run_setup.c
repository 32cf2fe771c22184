// SPDX-License-Identifier: GPL-2.0
/* Checks the settings and turns them into a run. */
#include <linux/hrtimer.h>
#include <linux/math64.h>

#include "driver/control/ring_sizes.h"
#include "driver/control/run_setup.h"
#include "driver/run/arch.h"
#include "driver/sample/callchain.h"

/* A varied period lies within a quarter of its mean, on either side. */
#define SPREAD_DIVISOR	2

static int check_slot(struct op_run *run, int number, const struct op_slot *slot)
{
	if (slot->sample && !slot->count && !run->frequency)
		return op_refuse(run, -EINVAL,
				 "slot %d is enabled with a count of 0; write the events per sample to %d/count",
				 number, number);
	if (!slot->kernel && !slot->user)
		return op_refuse(run, -EINVAL,
				 "slot %d counts neither kernel nor user code; write 1 to %d/kernel or %d/user",
				 number, number, number);
	if (slot->extra & ~op_arch.extra_mask)
		return op_refuse(run, -EINVAL,
				 "%d/extra is %#lx, but only the bits %#lx may be set",
				 number, slot->extra, op_arch.extra_mask);
	if (slot->event > op_arch.max_code || slot->unit_mask > op_arch.max_unit_mask)
		return op_refuse(run, -EINVAL,
				 "slot %d has event %#lx with unit mask %#lx, but this CPU's end at %#x and %#x; see ophelp",
				 number, slot->event, slot->unit_mask,
				 op_arch.max_code, op_arch.max_unit_mask);
	return 0;
}

static int take_slot(struct op_run *run, int number, const struct op_slot *slot)
{
	const struct op_event_desc *desc;
	struct op_event *event;
	int err;

	err = check_slot(run, number, slot);
	if (err)
		return err;

	desc = op_event_by_code(op_arch.cpu, slot->event, slot->unit_mask);
	if (!op_arch.nr_counters && (!desc || slot->extra))
		return op_refuse(run, -EINVAL,
				 "slot %d has event %#lx, but there are no performance counters, and time stands in only for cycles (%#x)",
				 number, slot->event, op_arch.cycles_code);
	if (!desc && op_arch.cpu->complete)
		return op_refuse(run, -EINVAL, "slot %d has event %#lx, which %s lacks; see ophelp",
				 number, slot->event, op_arch.cpu->cpu_type);

	event = op_run_add_event(run);
	event->slot = number;
	event->counts_only = !slot->sample;
	run->nr_counted += event->counts_only;
	event->code = slot->event;
	event->unit_mask = slot->unit_mask;
	event->extra = slot->extra;
	event->unwanted_modes = (slot->kernel ? 0 : PERF_RECORD_MISC_KERNEL) |
				(slot->user ? 0 : PERF_RECORD_MISC_USER);
	/* With edge, invert or counter-mask bits set, the table's name no longer fits the event. */
	if (desc && !slot->extra) {
		event->kind = desc->kind;
		strscpy(event->name, desc->name, sizeof(event->name));
	} else {
		snprintf(event->name, sizeof(event->name), "r%04llx", op_arch_raw_config(event));
	}
	if (*op_slot_name(slot))
		strscpy(event->name, op_slot_name(slot), sizeof(event->name));
	return 0;
}

static int check_sizes(struct op_run *run, const struct op_settings *settings)
{
	unsigned long cpu_buffer_size = settings->cpu_buffer_size.value;
	unsigned long buffer_size = settings->buffer_size.value;

	if (settings->backtrace_depth > OP_MAX_DEPTH)
		return op_refuse(run, -EINVAL, "backtrace_depth is %lu, and the limit is %d",
				 settings->backtrace_depth, OP_MAX_DEPTH);
	if (settings->table_unwind > OP_TABLE_CHECK)
		return op_refuse(run, -EINVAL, "table_unwind is %lu, and must be 0, 1 or 2",
				 settings->table_unwind);
	if (settings->frequency > OP_MAX_FREQUENCY)
		return op_refuse(run, -EINVAL, "frequency is %lu, and the limit is %d",
				 settings->frequency, OP_MAX_FREQUENCY);
	if (settings->stack_size > OP_MAX_STACK_SIZE)
		return op_refuse(run, -EINVAL, "stack_size is %lu, and the limit is %d",
				 settings->stack_size, OP_MAX_STACK_SIZE);
	if (settings->buffer_watershed >= buffer_size)
		return op_refuse(run, -EINVAL,
				 "buffer_watershed (%lu) must be less than buffer_size (%lu)",
				 settings->buffer_watershed, buffer_size);
	if (buffer_size > OP_MAX_BUFFER_SIZE)
		return op_refuse(run, -EINVAL, "buffer_size is %lu, and the limit is %d",
				 buffer_size, OP_MAX_BUFFER_SIZE);
	if (!cpu_buffer_size || cpu_buffer_size > OP_MAX_CPU_BUFFER_SIZE)
		return op_refuse(run, -EINVAL, "cpu_buffer_size is %lu, and must be from 1 to %d",
				 cpu_buffer_size, OP_MAX_CPU_BUFFER_SIZE);
	return 0;
}

static int take_slots(struct op_run *run, const struct op_settings *settings, bool sample)
{
	int number, err = 0;

	for (number = 0; !err && number < op_arch.nr_slots; number++)
		if (settings->slots[number].enabled && !!settings->slots[number].sample == sample)
			err = take_slot(run, number, &settings->slots[number]);
	return err;
}

static int add_wait_events(struct op_run *run)
{
	static const char *const names[] = { OP_ASLEEP_EVENT_NAME, OP_RUNNABLE_EVENT_NAME };
	struct op_event *event;
	int kind;

	if (run->nr_events + OP_NR_WAITS > OP_MAX_SLOTS)
		return op_refuse(run, -EINVAL, "off_cpu works with at most %d other events",
				 OP_MAX_SLOTS - OP_NR_WAITS);
	run->off_cpu = true;
	for (kind = 0; kind < OP_NR_WAITS; kind++) {
		event = op_wait_event(run, kind);
		event->run = run;
		event->index = event - run->events;
		event->is_wait = true;
		event->period = 1;
		strscpy(event->name, names[kind], sizeof(event->name));
	}
	return 0;
}

/* Copies the settings that do not depend on the back end. With no slot enabled, samples time. */
int op_run_take_settings(struct op_run *run, const struct op_settings *settings)
{
	struct op_event *event;
	int err;

	run->frequency = settings->frequency;
	err = check_sizes(run, settings) ?: take_slots(run, settings, true) ?:
	      take_slots(run, settings, false);
	if (err)
		return err;

	run->counted_pid = run->nr_counted ? min_t(unsigned long, settings->count_pid, INT_MAX) : 0;
	run->frequency = run->frequency ?: OP_DEFAULT_FREQUENCY;
	run->depth = settings->backtrace_depth;
	run->stack_size = run->depth ? ALIGN(settings->stack_size, sizeof(u64)) : 0;
	run->table_unwind = run->stack_size ? settings->table_unwind : OP_TABLE_OFF;
	if (!run->nr_events) {
		event = op_run_add_event(run);
		event->is_time = true;
		event->is_default = true;
		strscpy(event->name, OP_TIMER_EVENT_NAME, sizeof(event->name));
	}
	return settings->off_cpu ? add_wait_events(run) : 0;
}

static u32 min_period(const struct op_event *event)
{
	if (event->is_time)
		return max_t(u32, OP_MIN_TIMER_PERIOD, hrtimer_resolution);
	return event->kind == OP_KIND_OTHER ? OP_MIN_EVENT_PERIOD : OP_MIN_CYCLES_PERIOD;
}

/* An instruction is taken to last one cycle, which is right within a small factor. */
static u64 count_for_frequency(const struct op_run *run, const struct op_event *event)
{
	if (event->is_time || run->polled)
		return NSEC_PER_SEC / run->frequency;
	return div_u64((u64)run->cycles_khz * MSEC_PER_SEC, run->frequency);
}

static int settle_period(struct op_run *run, struct op_event *event,
			 const struct op_settings *settings)
{
	const struct op_slot *slot = &settings->slots[event->slot];
	bool is_named = slot->enabled && slot->count;
	u64 asked = is_named ? slot->count : count_for_frequency(run, event);

	if (event->counts_only) {
		event->period = OP_MAX_PERIOD;
		return 0;
	}
	if (!is_named && !event->is_time && !run->polled && event->kind == OP_KIND_OTHER)
		return op_refuse(run, -EINVAL,
				 "how often %s happens depends on the program, so a frequency cannot set its count; give it one",
				 event->name);
	event->period = clamp_t(u64, asked, min_period(event), OP_MAX_PERIOD);
	/* A timer that can expire only at a tick cannot vary. */
	if ((!is_named || slot->vary) && !run->polled && !(event->is_time && hrtimer_resolution > 1))
		event->spread = min(event->period / SPREAD_DIVISOR, OP_MAX_PERIOD - event->period);
	/* A polled run ignores the count, so changing it is not worth a remark there. */
	if (event->period != asked && !run->polled)
		op_remark(run, OP_SUBSTITUTION, "%s is sampled with a count of %u, the %s, not %llu.",
			  event->name, event->period,
			  event->period > asked ? "minimum" : "maximum", asked);
	return 0;
}

/* Sets the periods, the sample layout and the ring sizes, which depend on the back end. */
int op_run_finish(struct op_run *run, const struct op_settings *settings)
{
	size_t max_size = sizeof(struct op_sample_record) + op_callchain_max_size(run);
	struct op_event *event;
	int err;

	run->sample_type = OP_SAMPLE_TYPE | op_callchain_sample_type(run);
	if (run->polled) {
		run->sample_type |= PERF_SAMPLE_PERIOD;
		max_size += sizeof(u64);
	}
	op_for_each_event(event, run) {
		event->max_size = max_size;
		err = settle_period(run, event, settings);
		if (err)
			return err;
	}
	return op_run_records(run) ? op_size_rings(run, settings, max_size) : 0;
}
