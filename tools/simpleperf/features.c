// SPDX-License-Identifier: GPL-2.0
/*
 * Collects features and build ids, and encodes features as the NDK's Python wrapper
 * reads them.
 */
#include "tools/simpleperf/features.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "tools/lib/perfdata/reader.h"

#define UNESCAPED_PREFIX	"raw_"

static const char *const feature_names[OP_MAX_FEATURES] = {
	NULL, "tracing_data", "build_id", "hostname", "osrelease", "version", "arch", "nrcpus",
	"cpudesc", "cpuid", "total_mem", "cmdline", "event_desc", "cpu_topology", "numa_topology",
	"branch_stack", "pmu_mappings", "group_desc",
	[OP_FEATURE_SIMPLEPERF_FILE] = "file",
	[OP_FEATURE_SIMPLEPERF_META] = "meta_info",
	[OP_FEATURE_SIMPLEPERF_FILE2] = "file2",
};

/* The key for a path's build id. The kernel has one key, whatever anchor follows its name. */
static const char *pooled_path(struct features *features, const char *path)
{
	return op_intern(&features->recording.strings,
			 op_starts_with(path, OP_KERNEL_MAP_PREFIX) ? OP_KERNEL_MAP_PREFIX : path);
}

static void note_build_id(struct features *features, const struct op_mapping *mapping)
{
	const char *path = pooled_path(features, mapping->path);
	const struct op_build_id *id = mapping->build_id.size ? &mapping->build_id :
				       op_recording_build_id(&features->recording, path);

	if (id && id->size && !op_build_id_is_lost(id) &&
	    !op_hash_get(&features->build_ids, (uintptr_t)path))
		op_hash_put(&features->build_ids, (uintptr_t)path, op_copy(id, sizeof(*id)));
}

bool features_read(struct features *features, const char *path, struct op_error *error)
{
	struct op_reader *reader = op_reader_open(path, true, &features->recording, error);
	struct op_record record;
	int result = -1;

	while (reader && (result = op_reader_next(reader, &record)) > 0) {
		if (record.type == PERF_RECORD_MMAP || record.type == PERF_RECORD_MMAP2)
			note_build_id(features, &record.mapping);
	}
	op_reader_close(reader);
	return !result;
}

void features_free(struct features *features)
{
	op_hash_clear(&features->build_ids, free);
	op_recording_free(&features->recording);
}

const struct op_build_id *features_build_id(struct features *features, const char *path)
{
	const char *pooled = pooled_path(features, path);
	const struct op_build_id *id = op_hash_get(&features->build_ids, (uintptr_t)pooled) ?:
				       op_recording_build_id(&features->recording, pooled);

	return id && id->size ? id : NULL;
}

/*
 * Appends bytes. With @ascii, those beyond ASCII become \xNN: the NDK's wrapper
 * decodes text one byte at a time, and would fail on UTF-8.
 */
static void put_bytes(struct section *section, const void *data, size_t size, bool ascii)
{
	for (const uint8_t *byte = data; size; size--, byte++) {
		char escape[sizeof("\\xNN")];

		if (!ascii || *byte < 0x80) {
			op_push(&section->bytes) = (char)*byte;
			continue;
		}
		snprintf(escape, sizeof(escape), "\\x%02x", *byte);
		for (const char *c = escape; *c; c++)
			op_push(&section->bytes) = *c;
	}
}

void section_put_string(struct section *section, const char *text)
{
	put_bytes(section, text, strlen(text) + 1, false);
}

/*
 * Copies a string that is preceded by its length. The wrapper does not check or swap
 * the length, so write the actual one, in this machine's byte order.
 */
static void copy_text(struct section *section, struct op_cursor *data, bool ascii)
{
	struct op_cursor text = op_take_cursor(data, op_u32(data));
	size_t start = section->bytes.count;
	uint32_t length = 0;

	put_bytes(section, &length, sizeof(length), false);
	put_bytes(section, text.at, text.left, ascii);
	length = section->bytes.count - start - sizeof(length);
	memcpy(section->bytes.at + start, &length, sizeof(length));
}

static void put_command_line(struct section *section, struct op_cursor data, bool ascii)
{
	uint32_t words = op_u32(&data);

	words = op_min(words, data.left / sizeof(words));
	put_bytes(section, &words, sizeof(words), false);
	while (words--)
		copy_text(section, &data, ascii);
}

struct keyed_note {
	const struct op_note *first;	/* with the same key */
	const struct op_note *note;
};

static int compare_notes(const void *left, const void *right)
{
	const struct keyed_note *a = left, *b = right;

	return op_compare((uintptr_t)a->first, (uintptr_t)b->first) ?:
	       op_compare((uintptr_t)a->note, (uintptr_t)b->note);
}

/* Appends the notes as keys and values. The values of a repeated key are joined, one a line. */
static void put_notes(struct section *section, const struct op_recording *recording, bool ascii)
{
	size_t count = recording->notes.count;
	struct keyed_note *list = op_alloc(count + 1, sizeof(*list));
	struct op_hash firsts = {};

	for (size_t i = 0; i < count; i++) {
		struct op_note *note = &recording->notes.at[i];

		list[i].first = op_hash_get(&firsts, (uintptr_t)note->key) ?: note;
		list[i].note = note;
		op_hash_put(&firsts, (uintptr_t)note->key, (void *)list[i].first);
	}
	op_sort(list, count, sizeof(*list), compare_notes);
	for (size_t i = 0; i < count; i++) {
		const struct op_note *note = list[i].note;
		bool is_first = note == list[i].first;

		if (is_first)
			put_bytes(section, note->key, strlen(note->key) + 1, ascii);
		if (is_first || note->value != list[i - 1].note->value) {
			put_bytes(section, "\n", !is_first, false);
			put_bytes(section, note->value, strlen(note->value), ascii);
		}
		if (list[i + 1].first != list[i].first)
			section_put_string(section, "");
	}
	op_hash_clear(&firsts, NULL);
	free(list);
}

static void put_count(struct section *section, const char *key, uint64_t count)
{
	char digits[24];

	snprintf(digits, sizeof(digits), "%" PRIu64, count);
	section_put_string(section, key);
	section_put_string(section, digits);
}

/*
 * Appends, for our own recordings, the keys that simpleperf would have written. It
 * adds the counts of losses, which scripts have no other way to get.
 */
static void put_own_meta_info(struct section *section, const struct op_recording *recording,
			      bool ascii)
{
	section_put_string(section, "event_type_info");
	for (size_t i = 0; i < recording->columns.count; i++) {
		const struct op_event *event = recording->columns.at[i]->event;
		char *line = op_format("%s%s,%u,%llu", i ? "\n" : "", event->name, event->attr.type,
				       event->attr.config);

		put_bytes(section, line, strlen(line), ascii);
		free(line);
	}
	section_put_string(section, "");
	section_put_string(section, "trace_offcpu");
	section_put_string(section, "false");
	put_count(section, "lost_samples", recording->lost_samples);
	put_count(section, "lost_records", recording->lost_records);
}

void features_put_section(const struct features *features, const char *name,
			  struct section *section)
{
	const struct op_recording *recording = &features->recording;
	bool ascii = !op_starts_with(name, UNESCAPED_PREFIX);
	struct op_cursor data;
	size_t number = 0;

	name += ascii ? 0 : strlen(UNESCAPED_PREFIX);
	while (!feature_names[number] || strcmp(feature_names[number], name)) {
		if (++number == OP_MAX_FEATURES)
			return;
	}
	data = recording->features[number];
	if (number == OP_FEATURE_SIMPLEPERF_META) {
		put_notes(section, recording, ascii);
		if (op_recording_note(recording, OP_NOTE_BACKEND))
			put_own_meta_info(section, recording, ascii);
	} else if (number == OP_FEATURE_CMDLINE && data.left) {
		put_command_line(section, data, ascii);
	} else if (number == OP_FEATURE_ARCH && data.left) {
		copy_text(section, &data, ascii);
	} else {
		put_bytes(section, data.at, data.left, false);
	}
}
