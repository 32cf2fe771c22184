// SPDX-License-Identifier: GPL-2.0
/* Opens a profile and delivers its records, applying each to the threads and maps. */
#include "tools/lib/profile/profile.h"

#include <stdlib.h>

#include "tools/lib/perfdata/event.h"
#include "tools/lib/profile/late_samples.h"
#include "tools/lib/profile/unwinding.h"
#include "tools/lib/pt/sampler.h"
#include "tools/lib/symbols/image_notices.h"

struct op_profile *op_profile_open(const char *path, const struct op_profile_options *options,
				   struct op_error *error)
{
	struct op_profile *profile = op_alloc(1, sizeof(*profile));
	bool is_bundle = op_pt_is_bundle(path);

	if (!is_bundle)
		profile->reader = op_reader_open(path, options->file_order, &profile->recording,
						 &profile->error);
	profile->leader_only = options->leader_only;
	op_images_init(&profile->images, &profile->recording, &options->paths);
	op_tasks_init(&profile->tasks, &profile->images, options->keep_maps_on_exec);
	if (is_bundle)
		profile->bundle = op_pt_open(path, &profile->tasks, &profile->error);
	if (!profile->reader && !profile->bundle) {
		*error = profile->error;
		op_profile_close(profile);
		return NULL;
	}
	return profile;
}

void op_profile_close(struct op_profile *profile)
{
	if (!profile)
		return;
	op_tally_free(&profile->late_places);
	op_unwinding_free(profile->unwinding);
	op_hash_clear(&profile->counter_values, free);
	op_pt_sampler_close(profile->sampler);
	op_pt_close(profile->bundle);
	op_tasks_free(&profile->tasks);
	op_images_free(&profile->images);
	op_reader_close(profile->reader);
	op_recording_free(&profile->recording);
	free(profile);
}

/*
 * Returns how far a counter has advanced since its last sample. Samples hold running
 * totals: one for each id and, if the event is inherited, for each thread.
 */
static uint64_t advance_counter(struct op_profile *profile, uint64_t id, uint64_t value)
{
	const struct op_record *group = &profile->group;
	uint64_t key = group->event->attr.inherit ? id ^ (uint64_t)group->tid << 32 : id;
	uint64_t *last = op_hash_get(&profile->counter_values, key), advance;

	if (!last) {
		last = op_alloc(1, sizeof(*last));
		op_hash_put(&profile->counter_values, key, last);
	}
	advance = value >= *last ? value - *last : value;
	*last = value;
	return advance;
}

static size_t words_of_times(uint64_t format)
{
	return __builtin_popcountll(format & (PERF_FORMAT_TOTAL_TIME_ENABLED |
					      PERF_FORMAT_TOTAL_TIME_RUNNING));
}

static bool start_group(struct op_profile *profile, const struct op_record *record)
{
	uint64_t format = record->event->attr.read_format;

	if (!record->sample.counters.count || profile->leader_only ||
	    !(format & PERF_FORMAT_GROUP) || !(format & PERF_FORMAT_ID))
		return false;
	profile->group = *record;
	profile->next_counter = 1 + words_of_times(format);
	return true;
}

static OP_SLOW_PATH bool next_in_group(struct op_profile *profile, struct op_record *record)
{
	const struct op_words *counters = &profile->group.sample.counters;

	while (profile->next_counter < counters->count) {
		size_t first = 1 + words_of_times(profile->group.event->attr.read_format);
		uint64_t value = op_word(counters, profile->next_counter);
		uint64_t id = op_word(counters, profile->next_counter + 1);

		profile->next_counter += (counters->count - first) / op_word(counters, 0);
		*record = profile->group;
		record->event = op_event_by_id(&profile->recording, id);
		record->sample.period = advance_counter(profile, id, value);
		profile->recording.orphan_samples += !record->event;
		if (record->event && record->sample.period) {
			op_event_settle(&profile->recording, record->event);
			return true;
		}
	}
	profile->next_counter = 0;
	return false;
}

static int read_record(struct op_profile *profile, struct op_record *record)
{
	if (profile->reader)
		return op_reader_next(profile->reader, record);
	if (!profile->sampler)
		profile->sampler = op_pt_sampler_open(profile->bundle);
	return op_pt_sampler_next(profile->sampler, record);
}

int op_profile_next(struct op_profile *profile, struct op_record *record)
{
	struct op_column *column;

	while (!profile->next_counter || !next_in_group(profile, record)) {
		int result = read_record(profile, record);

		if (!result && !profile->ended) {
			profile->ended = true;
			op_late_samples_notify(&profile->late_places, &profile->recording);
			op_images_finish(&profile->images);
			op_unwinding_explain_cuts(profile->unwinding, &profile->recording);
		}
		if (result <= 0)
			return result;
		op_tasks_apply(&profile->tasks, record);
		if (profile->tasks.map_count > OP_MAX_MAPS)
			return op_fail(&profile->error,
				       "%s is over the limit of %d mappings in all live processes",
				       profile->recording.name, OP_MAX_MAPS);
		if (record->type == OP_RECORD_NEW_STREAM)
			op_hash_clear(&profile->counter_values, free);
		if (record->type != PERF_RECORD_SAMPLE)
			return 1;
		if (!start_group(profile, record))
			break;
	}
	column = record->event->column;
	if (__builtin_add_overflow(column->samples, record->sample.count, &column->samples) ||
	    __builtin_add_overflow(column->period, record->sample.period, &column->period))
		return op_fail(&profile->error, "%s is over the limit of 2^64 for the sum of %s",
			       profile->recording.name, record->event->name);
	profile->late_is_unplaced = record->sample.late;
	if (record->sample.late)
		column->late_period += record->sample.period;
	return 1;
}

int op_profile_next_sample(struct op_profile *profile, struct op_record *record)
{
	int result;

	do
		result = op_profile_next(profile, record);
	while (result > 0 && record->type != PERF_RECORD_SAMPLE);
	return result;
}
