// SPDX-License-Identifier: GPL-2.0
/* Appends records to the recording, within its size limit. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

#include "tools/common/record_walk.h"
#include "tools/common/record_write.h"
#include "tools/device/os/files.h"
#include "tools/device/os/message.h"
#include "tools/device/output/output.h"

/* Space kept free below the size limit, for the note that says that the limit was reached. */
#define LIMIT_NOTE_ROOM		256
/* In the worst case, compressing makes a record longer by this much. */
#define PACKING_ROOM		(sizeof(struct perf_event_header) + ZSTD_FRAME_OVERHEAD)

static void report_failure(struct output *output)
{
	output->state = OUTPUT_FAILED;
	fail("cannot write %s: %s; the recording ends here and stays readable%s", output->name,
	     strerror(errno), errno == ENOSPC ? "; free some space, or use --max-size" : "");
}

static size_t append(struct output *output, const void *records, size_t size)
{
	bool is_torn;
	size_t written = record_write(output->fd, records, size, &is_torn);

	output->size += written;
	if (written < size)
		report_failure(output);
	if (is_torn)
		warn_user("the last record of %s is cut short", output->name);
	return written;
}

static void end_at_limit(struct output *output)
{
	char text[LIMIT_NOTE_ROOM / 2];
	union record_buffer record;

	snprintf(text, sizeof(text), "The recording ends early, at its size limit of %" PRIu64 " bytes.",
		 output->limit);
	warn_user("%s", text);
	output->state = OUTPUT_AT_LIMIT;
	make_note(&record, OP_NOTE_WARNING, text);
	append(output, &record, record.header.size);
}

void output_begin(struct output *output, int fd, const char *name, uint64_t limit)
{
	const struct op_stream_header header = { OP_STREAM_MAGIC, sizeof(header) };

	*output = (struct output){ .fd = fd, .name = name, .limit = limit };
	append(output, &header, sizeof(header));
}

static uint64_t room(const struct output *output)
{
	return output->limit ? output->limit - LIMIT_NOTE_ROOM - output->size - output->reserved :
			       UINT64_MAX;
}

size_t output_records(struct output *output, const void *records, size_t size)
{
	bool fits = size <= room(output);
	size_t written;

	if (output->state != OUTPUT_OPEN)
		return 0;
	written = append(output, records, fits ? size : whole_records_size(records, room(output)));
	if (output->state == OUTPUT_OPEN && !fits)
		end_at_limit(output);
	return written;
}

void output_note(struct output *output, const char *key, const char *value)
{
	union record_buffer record;

	make_note(&record, key, value);
	output_record(output, &record);
}

bool output_has_room(const struct output *output, size_t size)
{
	return size + PACKING_ROOM <= room(output);
}

bool output_reserve(struct output *output, size_t size)
{
	if (output->state == OUTPUT_OPEN && !output_has_room(output, size))
		end_at_limit(output);
	if (output->state == OUTPUT_OPEN)
		output->reserved += size + PACKING_ROOM;
	return output->state == OUTPUT_OPEN;
}

void output_compressed(struct output *output, const void *records, size_t size)
{
	static struct compressed_record packed;
	const uint8_t *next = records;

	while (size && output->state != OUTPUT_FAILED) {
		size_t part = whole_records_size(next, MIN(size, ZSTD_FRAME_MAX_INPUT));

		make_compressed(&packed, next, part);
		append(output, &packed, packed.header.size);
		next += part;
		size -= part;
	}
	output->reserved = 0;
}

void output_sync(struct output *output)
{
	if (output->state != OUTPUT_FAILED && sync_file(output->fd))
		report_failure(output);
}
