// SPDX-License-Identifier: GPL-2.0
/*
 * Parses the sections of a file-mode perf.data: the attrs before the records, and the
 * features after them.
 */
#include "tools/lib/perfdata/file_header.h"

#include <stdlib.h>

#include "tools/lib/perfdata/event.h"
#include "tools/lib/perfdata/metadata.h"

#define HEADER_SIZE		104
#define HEADER_SIZE_NO_FEATURES	72
#define SECTION_SIZE		16

struct section {
	uint64_t offset, size;
};

static struct section take_section(struct op_cursor *cursor)
{
	struct section section;

	section.offset = op_u64(cursor);
	section.size = op_u64(cursor);
	return section;
}

/* Reads the section and points @cursor at it. Returns the memory to free; NULL on failure. */
static void *load(struct op_data_file *file, struct section section, struct op_cursor *cursor)
{
	void *data = op_window_section(&file->window, section.offset, section.size);

	*cursor = op_cursor(data, data ? section.size : 0, file->swap);
	return data;
}

/*
 * Reads one event and its ids. @budget is how many bytes of ids may still be read:
 * without it, a file whose id sections overlap could have us read the same bytes many
 * times.
 */
static bool read_attr(struct op_data_file *file, struct op_cursor entry, uint64_t *budget)
{
	struct op_cursor attr = op_take_cursor(&entry, entry.left - SECTION_SIZE), ids;
	struct op_event *event = op_event_add(file->recording, attr);
	struct section section = take_section(&entry);
	void *data;

	if (!event || section.size > *budget)
		return false;
	*budget -= section.size;
	data = load(file, section, &ids);
	while (ids.left >= 8)
		op_event_add_id(file->recording, event, op_u64(&ids));
	free(data);
	return ids.at || !section.size;
}

static int read_attrs(struct op_data_file *file, struct section section, uint64_t entry_size)
{
	uint64_t budget = file->window.size;
	struct op_cursor entries;
	void *data = load(file, section, &entries);
	bool good = entries.left;

	while (good && entries.left && file->recording->events.count <= OP_MAX_EVENTS)
		good = read_attr(file, op_take_cursor(&entries, entry_size), &budget);
	free(data);
	if (good)
		return op_data_file_check_limits(file, section.offset);
	return op_data_file_damaged(file, section.offset,
				    "the list of events is cut off or malformed");
}

/*
 * Reads the bitmap of features that are present, and returns its length in bits.
 *
 * perf writes it as an array of longs, and the file does not say how wide a long is.
 * That matters only in big-endian order. Every file has the hostname feature, so the
 * position of its bit shows whether the 32-bit halves must be exchanged.
 */
static size_t take_feature_bits(struct op_cursor header, uint64_t bits[OP_MAX_FEATURES / 64])
{
	size_t count = 0;

	while (header.left >= 8 && count < OP_MAX_FEATURES / 64)
		bits[count++] = op_u64(&header);
	if (!count || !header.swap || bits[0] >> OP_FEATURE_HOSTNAME & 1 ||
	    !(bits[0] >> (32 + OP_FEATURE_HOSTNAME) & 1))
		return count * 64;
	for (size_t i = 0; i < count; i++)
		bits[i] = bits[i] >> 32 | bits[i] << 32;
	return count * 64;
}

static int read_features(struct op_data_file *file, struct op_cursor header)
{
	struct section entry = { file->data_end, SECTION_SIZE };
	uint64_t present[OP_MAX_FEATURES / 64] = {}, budget = file->window.size;
	size_t count = take_feature_bits(header, present);

	for (size_t number = 0; number < count; number++) {
		struct op_cursor cursor;
		struct section section;
		void *data;
		bool good;

		if (!(present[number / 64] >> number % 64 & 1))
			continue;
		data = load(file, entry, &cursor);
		section = take_section(&cursor);
		free(data);
		entry.offset += SECTION_SIZE;
		data = cursor.failed ? NULL : load(file, section, &cursor);
		if (!data)
			return op_data_file_truncated(file, file->window.size);
		/*
		 * Features stay in memory. Limit their total to the file's size, or
		 * overlapping sections could take many times that.
		 */
		good = section.size <= budget &&
		       op_metadata_add_feature(file->recording, number, cursor);
		budget -= section.size;
		free(data);
		if (!good)
			return op_data_file_damaged(file, section.offset, "a feature is malformed");
		if (op_data_file_check_limits(file, section.offset))
			return -1;
	}
	return 0;
}

/*
 * Whether the table of features starts at @offset. A record there is not mistaken for
 * it: read as a file offset, a record's header points far beyond the end.
 */
static bool has_features_at(struct op_data_file *file, uint64_t offset)
{
	struct op_cursor cursor;
	void *data = load(file, (struct section){ offset, SECTION_SIZE }, &cursor);
	struct section first = take_section(&cursor);

	free(data);
	return first.offset > offset && first.offset <= file->window.size &&
	       first.size <= file->window.size - first.offset;
}

static int read_sections(struct op_data_file *file, struct op_cursor header)
{
	uint64_t entry_size = op_u64(&header);
	struct section attrs = take_section(&header), records = take_section(&header);

	take_section(&header);		/* event types, which perf no longer writes */
	if (read_attrs(file, attrs, entry_size))
		return -1;
	if (records.offset < HEADER_SIZE_NO_FEATURES ||
	    !op_window_skip(&file->window, records.offset))
		return op_data_file_damaged(file, 0,
					    "the header puts the records outside the file");
	/* perf fills in the size of the records last, so a killed perf leaves it 0. */
	if (!records.size && !has_features_at(file, records.offset)) {
		op_notify(file->recording, OP_NOTICE_INPUT,
			  "%s was never finished by its recorder, so it may be truncated",
			  file->recording->name);
		return 0;
	}
	file->data_end = op_min(op_add_capped(records.offset, records.size), INT64_MAX);
	/* A truncated file has no features. The warning comes when its records are read. */
	if (file->data_end > file->window.size)
		return 0;
	return read_features(file, header);
}

int op_file_header_read(struct op_data_file *file)
{
	struct section rest = { sizeof(struct op_stream_header) };
	struct op_cursor header;
	void *data;
	int result;

	if (file->header_size != HEADER_SIZE && file->header_size != HEADER_SIZE_NO_FEATURES)
		return op_data_file_damaged(file, 8, "the header has an unknown size");
	rest.size = file->header_size - rest.offset;
	data = load(file, rest, &header);
	if (!data)
		return op_data_file_damaged(file, file->window.size, "the header is truncated");
	result = read_sections(file, header);
	free(data);
	return result;
}
