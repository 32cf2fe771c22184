// SPDX-License-Identifier: GPL-2.0
/* Parses the features, notes and build ids of a perf.data into its struct op_recording. */
#include "tools/lib/perfdata/metadata.h"

#include <inttypes.h>
#include <stdlib.h>

#include "tools/lib/perfdata/event.h"

/* A flag in a build id record's misc: the byte after the id gives its size. */
#define MISC_BUILD_ID_SIZE	0x8000

static void apply_event_note(struct op_recording *recording, const char *value)
{
	char *rest;
	struct op_event *event = op_event_by_id(recording, strtoull(value, &rest, 0));

	if (!event)
		return;
	event->has_code = true;
	event->code = strtoul(rest, &rest, 0);
	event->unit_mask = strtoul(rest, NULL, 0);
}

static void apply_note(struct op_recording *recording, const char *key, const char *value)
{
	if (!strcmp(key, OP_NOTE_EVENT)) {
		apply_event_note(recording, value);
	} else if (!strcmp(key, OP_NOTE_SUBSTITUTION)) {
		op_notify(recording, OP_NOTICE_RUN, "Substitution: %s", value);
	} else if (!strcmp(key, OP_NOTE_WARNING)) {
		op_notify(recording, OP_NOTICE_RUN, "Warning: %s", value);
	} else if (!strcmp(key, OP_NOTE_AGGREGATE)) {
		recording->aggregated = true;
	} else if (!strcmp(key, OP_NOTE_BACKEND)) {
		recording->backend = value;
		if (!strcmp(value, "poll"))
			op_notify(recording, OP_NOTICE_RUN,
				  "The profile is approximate: a timer polled the counters.");
	} else if (!strcmp(key, OP_NOTE_MAPPINGS) && !strcmp(value, "partial")) {
		op_notify(recording, OP_NOTICE_RUN,
			  "Warning: this kernel could not report every mapping, so some samples may lack an image.");
	} else if (!strcmp(key, OP_NOTE_FORMAT) && strtoul(value, NULL, 0) > OP_FORMAT_VERSION) {
		op_notify(recording, OP_NOTICE_INPUT,
			  "the recording has format %s, and this version knows only %d; update the tools",
			  value, OP_FORMAT_VERSION);
	}
}

void op_metadata_add_note(struct op_recording *recording, struct op_cursor body)
{
	const char *text, *equals;
	struct op_note note;

	/* Old versions of perf used this record type for event types, so check our magic. */
	if (op_u64(&body) != OP_NOTE_MAGIC)
		return;
	text = op_intern_n(&recording->strings, (const char *)body.at, body.left);
	equals = strchr(text, '=');
	if (!equals)
		return;
	note.key = op_intern_n(&recording->strings, text, equals - text);
	note.value = op_intern(&recording->strings, equals + 1);
	op_push(&recording->notes) = note;
	apply_note(recording, note.key, note.value);
}

bool op_metadata_add_build_id(struct op_recording *recording, uint16_t misc,
			      struct op_cursor body)
{
	const uint8_t *bytes;
	struct op_build_id id;
	uintptr_t path;

	op_u32(&body);		/* the machine's pid */
	bytes = op_take(&body, OP_BUILD_ID_MAX + 4);
	if (!bytes)
		return false;
	id = op_build_id(bytes, misc & MISC_BUILD_ID_SIZE ? bytes[OP_BUILD_ID_MAX] :
							    OP_BUILD_ID_MAX);
	path = (uintptr_t)op_intern_n(&recording->strings, (const char *)body.at, body.left);
	free(op_hash_get(&recording->build_ids, path));
	op_hash_put(&recording->build_ids, path, op_copy(&id, sizeof(id)));
	return true;
}

static bool read_build_ids(struct op_recording *recording, struct op_cursor data)
{
	while (data.left) {
		uint16_t misc, size;

		op_u32(&data);
		misc = op_u16(&data);
		size = op_u16(&data);
		if (!op_metadata_add_build_id(recording, misc, op_take_cursor(&data, size - 8ULL)))
			return false;
	}
	return true;
}

static const char *take_text(struct op_recording *recording, struct op_cursor *data)
{
	struct op_cursor text = op_take_cursor(data, op_u32(data));

	return op_intern_n(&recording->strings, text.at ? (const char *)text.at : "", text.left);
}

static const char *take_command_line(struct op_recording *recording, struct op_cursor *data)
{
	OP_VEC(char) line = {};

	for (uint32_t words = op_u32(data); words && !data->failed; words--) {
		for (const char *c = take_text(recording, data); *c; c++)
			op_push(&line) = *c;
		if (words > 1)
			op_push(&line) = ' ';
	}
	op_push(&line) = '\0';
	return op_intern_owned(&recording->strings, line.at);
}

static void read_meta_info(struct op_recording *recording, struct op_cursor data)
{
	while (data.left && *data.at && recording->notes.count <= OP_MAX_NOTES) {
		struct op_note note;

		note.key = op_intern(&recording->strings, op_string(&data));
		note.value = op_intern(&recording->strings, op_string(&data));
		op_push(&recording->notes) = note;
	}
}

static void read_clock(struct op_recording *recording, struct op_cursor data)
{
	uint32_t version = op_u32(&data);
	struct op_clock_reading reading;

	reading.clock = op_u32(&data);
	reading.wall = op_u64(&data);
	reading.time = op_u64(&data);
	if (version != OP_CLOCK_DATA_VERSION || data.failed)
		return;
	op_push(&recording->clock_readings) = reading;
	recording->clock_changes++;
}

static void drop_feature(struct op_recording *recording, size_t number)
{
	free((void *)recording->features[number].at);
	recording->features[number] = (struct op_cursor){};
}

bool op_metadata_add_feature(struct op_recording *recording, uint64_t number,
			     struct op_cursor data)
{
	if (number >= OP_MAX_FEATURES)
		return true;
	drop_feature(recording, number);
	recording->features[number] = op_cursor(op_copy(data.at, data.left), data.left, data.swap);
	if (!data.left)
		return true;

	switch (number) {
	case OP_FEATURE_BUILD_ID:
		return read_build_ids(recording, data);
	case OP_FEATURE_HOSTNAME:
		recording->hostname = take_text(recording, &data);
		break;
	case OP_FEATURE_OSRELEASE:
		recording->os_release = take_text(recording, &data);
		break;
	case OP_FEATURE_ARCH:
		recording->arch = take_text(recording, &data);
		break;
	case OP_FEATURE_CPUDESC:
		recording->cpu_description = take_text(recording, &data);
		break;
	case OP_FEATURE_CMDLINE:
		recording->command_line = take_command_line(recording, &data);
		break;
	case OP_FEATURE_CLOCK_DATA:
		read_clock(recording, data);
		break;
	case OP_FEATURE_SIMPLEPERF_META:
		read_meta_info(recording, data);
		break;
	}
	return !data.failed;
}

static void settle_events(struct op_recording *recording)
{
	for (size_t i = recording->first_event; i < recording->events.count; i++)
		op_event_settle(recording, recording->events.at[i]);
}

void op_metadata_end_stream(struct op_recording *recording)
{
	settle_events(recording);
	drop_feature(recording, OP_FEATURE_EVENT_DESC);
	op_hash_clear(&recording->events_by_id, NULL);
	op_hash_clear(&recording->build_ids, free);
	recording->first_event = recording->events.count;
	recording->aggregated = false;
	recording->backend = NULL;
	recording->clock_readings.count = 0;
	recording->clock_changes++;
}

void op_metadata_finish(struct op_recording *recording)
{
	char advice[OP_THROTTLING_TEXT_SIZE];
	const struct {
		uint64_t count;
		enum op_notice_kind kind;
		const char *label, *remark;
	} counts[] = {
		{ recording->lost_samples, OP_NOTICE_RUN, "Lost samples",
		  "Use larger buffers or a larger count." },
		{ recording->lost_records - recording->missed_records, OP_NOTICE_RUN, "Lost records",
		  recording->backend ?
		  "They told of mappings and tasks, so some samples may be misnamed; raise buffer_size." :
		  "They may have been samples or mappings; use larger buffers." },
		{ recording->missed_records, OP_NOTICE_RUN, "Missed records",
		  "No buffer was full: the module missed these mappings or tasks, as when the kernel skips a probe. Some samples may be misnamed." },
		{ recording->throttles, OP_NOTICE_RUN, "Times throttled",
		  op_throttling_describe(&recording->throttling, advice) },
		{ recording->unknown_records, OP_NOTICE_INPUT, "unknown records skipped",
		  "A newer recorder may have written them" },
		{ recording->orphan_samples, OP_NOTICE_INPUT, "samples skipped",
		  "The recording does not describe their event" },
		{ recording->late_records, OP_NOTICE_INPUT, "records too late to be sorted in",
		  "Some samples may be misnamed" },
	};

	settle_events(recording);
	for (size_t i = 0; i < OP_COUNT(counts); i++) {
		if (counts[i].count)
			op_notify(recording, counts[i].kind, "%s: %" PRIu64 ". %s",
				  counts[i].label, counts[i].count, counts[i].remark);
	}
}
