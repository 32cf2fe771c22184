// SPDX-License-Identifier: GPL-2.0
/* Steps through a profile, and fills simpleperf's Sample and Event for each sample. */
#include "tools/simpleperf/samples.h"

#include <stdlib.h>

#include "tools/lib/perfdata/event.h"

bool samples_open(struct samples *samples, const char *path, const struct op_paths *paths,
		  struct op_error *error)
{
	const struct op_profile_options options = { .paths = *paths, .keep_maps_on_exec = true };

	samples->profile = op_profile_open(path, &options, error);
	samples->traces_off_cpu = samples->profile && off_cpu_applies(&samples->profile->recording);
	return samples->profile;
}

/*
 * Names a cache event, or returns NULL. The three low bytes of its config are the
 * cache, the operation, and whether it counts misses.
 */
static char *name_cache_event(const struct perf_event_attr *attr, const char *mode)
{
	static const char *const caches[] = {
		"L1-dcache", "L1-icache", "LLC", "dTLB", "iTLB", "branch", "node",
	};
	static const char *const accesses[][2] = {
		{ "loads", "load-misses" },
		{ "stores", "store-misses" },
		{ "prefetches", "prefetch-misses" },
	};
	uint8_t cache = attr->config, operation = attr->config >> 8;
	uint64_t missed = attr->config >> 16;

	if (attr->type != PERF_TYPE_HW_CACHE || cache >= OP_COUNT(caches) ||
	    operation >= OP_COUNT(accesses) || missed > 1)
		return NULL;
	return op_format("%s-%s%s", caches[cache], accesses[operation][missed], mode);
}

/*
 * The event's name as scripts expect it. Our recordings and simpleperf's store that
 * name. perf spells names differently, so for its recordings the name is derived from
 * the attr.
 */
static const char *name_event(struct op_recording *recording, struct op_event *event)
{
	const struct perf_event_attr *attr = &event->attr;
	const char *generic = op_event_generic_name(attr), *mode = "";
	char *name;

	op_event_settle(recording, event);
	if (event->backend || op_recording_note(recording, "event_type_info"))
		return event->name;
	if (attr->exclude_kernel != attr->exclude_user)
		mode = attr->exclude_kernel ? ":u" : ":k";
	name = generic ? op_format("%s%s", generic, mode) : name_cache_event(attr, mode);
	return name ? op_intern_owned(&recording->strings, name) : "unknown";
}

static const char *event_name(struct samples *samples, struct op_event *event)
{
	const char *name = op_hash_get(&samples->event_names, event->index);

	if (!name) {
		name = name_event(&samples->profile->recording, event);
		op_hash_put(&samples->event_names, event->index, (void *)name);
	}
	return name;
}

static void make_current(struct samples *samples, const struct op_record *record)
{
	const struct op_recording *recording = &samples->profile->recording;
	struct frames *frames = &samples->frames;

	frames_fill(frames, samples->profile, record);
	samples->sample = (struct Sample){
		.ip = frames->entries.at[0].ip,
		.pid = record->pid,
		.tid = record->tid,
		.thread_comm = record->thread->comm ?: "unknown",
		.time = record->time,
		.in_kernel = op_record_mode(record) == PERF_RECORD_MISC_KERNEL,
		.cpu = record->cpu == OP_NO_CPU ? 0 : record->cpu,
		.period = record->sample.period,
	};
	samples->event.name = event_name(samples, samples->traces_off_cpu ?
						  recording->events.at[0] : record->event);
	samples->callers = (struct CallChain){ frames->entries.count - 1, frames->entries.at + 1 };
	samples->has_current = true;
}

/*
 * Processes the record just read. In an off-CPU recording it may release an earlier
 * sample, which becomes current, and may itself be held back.
 */
static void take_record(struct samples *samples)
{
	const struct op_recording *recording = &samples->profile->recording;
	const struct op_record *record = &samples->record;
	struct op_record earlier;

	samples->record_is_due = record->type == PERF_RECORD_SAMPLE;
	if (!samples->record_is_due)
		frames_follow(&samples->frames, samples->profile, record);
	/*
	 * simpleperf keeps a process's maps across an exec. Our recordings report
	 * every mapping after an exec, so there the old maps could only give wrong
	 * names.
	 */
	samples->profile->tasks.keep_maps_on_exec = !recording->backend;
	if (!samples->traces_off_cpu)
		return;
	if (off_cpu_release(&samples->off_cpu, recording, record, &earlier))
		make_current(samples, &earlier);
	if (samples->record_is_due && off_cpu_hold(&samples->off_cpu, recording, record))
		samples->record_is_due = false;
}

int samples_next(struct samples *samples)
{
	samples->has_current = false;
	while (!samples->has_current) {
		int result;

		if (samples->record_is_due) {
			samples->record_is_due = false;
			make_current(samples, &samples->record);
			break;
		}
		result = op_profile_next(samples->profile, &samples->record);
		if (result <= 0)
			return result;
		take_record(samples);
	}
	return 1;
}

void samples_free(struct samples *samples)
{
	op_hash_clear(&samples->event_names, NULL);
	off_cpu_free(&samples->off_cpu);
	frames_free(&samples->frames);
	op_profile_close(samples->profile);
}
