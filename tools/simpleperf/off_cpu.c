// SPDX-License-Identifier: GPL-2.0
/* Holds each sample back until its thread runs again, which gives the sample's duration. */
#include "tools/simpleperf/off_cpu.h"

#include <stdlib.h>

bool off_cpu_applies(const struct op_recording *recording)
{
	return !strcmp(op_recording_note(recording, "trace_offcpu") ?: "", "true");
}

/*
 * Whether this is a newer recording, which samples a clock and records each context
 * switch, so that time on and off the CPU can be told apart. In an older one, every
 * sample simply lasts until the thread's next.
 */
static bool has_switches(const struct op_recording *recording)
{
	const struct perf_event_attr *first = &recording->events.at[0]->attr;
	bool switches = false;

	for (size_t i = 0; i < recording->events.count; i++)
		switches |= recording->events.at[i]->attr.context_switch;
	return switches && first->type == PERF_TYPE_SOFTWARE &&
	       (first->config == PERF_COUNT_SW_CPU_CLOCK ||
		first->config == PERF_COUNT_SW_TASK_CLOCK);
}

static bool shows_thread_running(const struct op_record *record)
{
	if (record->type == PERF_RECORD_SWITCH || record->type == PERF_RECORD_SWITCH_CPU_WIDE)
		return !(record->misc & PERF_RECORD_MISC_SWITCH_OUT);
	return record->type == PERF_RECORD_SAMPLE;
}

bool off_cpu_release(struct off_cpu *off_cpu, const struct op_recording *recording,
		     const struct op_record *record, struct op_record *sample)
{
	struct op_raw_record *held = op_hash_get(&off_cpu->waiting, record->tid);

	if (!held || !held->body.at || !shows_thread_running(record))
		return false;
	/* It was decoded once before, so this cannot fail. */
	op_record_decode(recording, held, sample);
	sample->thread = record->thread;
	sample->sample.period = record->time > sample->time ? record->time - sample->time : 1;
	free(off_cpu->released);
	off_cpu->released = (void *)held->body.at;
	held->body.at = NULL;
	return sample->thread;
}

bool off_cpu_hold(struct off_cpu *off_cpu, const struct op_recording *recording,
		  const struct op_record *sample)
{
	struct op_raw_record *held = op_hash_get(&off_cpu->waiting, sample->tid);

	if (!sample->event->index && has_switches(recording))
		return false;
	if (!held) {
		held = op_alloc(1, sizeof(*held));
		op_hash_put(&off_cpu->waiting, sample->tid, held);
	}
	*held = (struct op_raw_record){
		.type = sample->type, .misc = sample->misc, .body = sample->body,
		.event = sample->event,
	};
	held->body.at = op_copy(sample->body.at, sample->body.left);
	return true;
}

static void free_held(void *memory)
{
	struct op_raw_record *held = memory;

	free((void *)held->body.at);
	free(held);
}

void off_cpu_free(struct off_cpu *off_cpu)
{
	op_hash_clear(&off_cpu->waiting, free_held);
	free(off_cpu->released);
}
