// SPDX-License-Identifier: GPL-2.0
/* Appends records to the recording, within its size limit and the space that it may take. */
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
/* With less room than this, a recording would end before its first sample. */
#define MIN_START_ROOM		16384

static bool (*stall_check)(unsigned int idle_waits);

void output_set_stall_check(bool (*gives_up)(unsigned int idle_waits))
{
	stall_check = gives_up;
}

static void report_failure(struct output *output)
{
	output->state = OUTPUT_FAILED;
	if (errno == EINTR) {
		fail("%s is stalled, so the recording ends here, without the samples that were still to be written",
		     output->name);
		return;
	}
	fail("cannot write %s: %s; the recording ends here and stays readable%s", output->name,
	     strerror(errno), errno == ENOSPC ? "; free some space, or use --max-size" : "");
}

static size_t append(struct output *output, const void *records, size_t size)
{
	bool is_torn;
	size_t written = record_write(output->fd, records, size, stall_check, &is_torn);

	output->size += written;
	if (written < size)
		report_failure(output);
	if (is_torn)
		warn_user("the last record of %s is cut short", output->name);
	return written;
}

static uint64_t max_size(const struct output *output)
{
	return output->limit ? output->limit - LIMIT_NOTE_ROOM : UINT64_MAX;
}

/* Ends the recording with a note that says which bound it has reached. */
static void end_early(struct output *output)
{
	char text[LIMIT_NOTE_ROOM / 2];
	union record_buffer record;

	if (output->ceiling == max_size(output)) {
		snprintf(text, sizeof(text), "The recording ends early, at its size limit of %" PRIu64 " bytes.",
			 output->limit);
		warn_user("%s", text);
		output->state = OUTPUT_AT_LIMIT;
	} else {
		snprintf(text, sizeof(text), "The recording ends early, to leave the last %" PRIu64 " KiB of %s to other programs.",
			 output->space.reserve / 1024, output->space.is_memory ? "memory" : "its file system");
		fail_for_space(&output->space, output->name, "the recording ends here and stays readable");
		output->state = OUTPUT_OUT_OF_SPACE;
	}
	make_note(&record, OP_NOTE_WARNING, text);
	append(output, &record, record.header.size);
}

int output_check_space(int fd, const char *name)
{
	struct space space = space_measure(fd, 0);

	return space.room < MIN_START_ROOM ? fail_for_space(&space, name, "nothing was recorded") : 0;
}

void output_begin(struct output *output, int fd, const char *name, uint64_t limit)
{
	const struct op_stream_header header = { OP_STREAM_MAGIC, sizeof(header) };

	*output = (struct output){
		.fd = fd, .name = name, .limit = limit, .ceiling = sizeof(header),
	};
	append(output, &header, sizeof(header));
}

static uint64_t room(const struct output *output)
{
	return output->ceiling - output->size - output->reserved;
}

/* Measures the space again, and allows up to @size more bytes and one step beyond them. */
static void raise_ceiling(struct output *output, size_t size)
{
	uint64_t growth;

	output->space = space_measure(output->fd, output->size);
	growth = MIN(output->space.room, max_size(output) - output->size);
	if (growth > output->space.step)
		growth = MIN(growth, output->space.step + output->reserved + size);
	/* Space that has been reserved stays granted. */
	output->ceiling = output->size + MAX(growth, output->reserved);
}

static bool fits(struct output *output, size_t size)
{
	if (size <= room(output))
		return true;
	if (output->state == OUTPUT_OPEN)
		raise_ceiling(output, size);
	return size <= room(output);
}

size_t output_records(struct output *output, const void *records, size_t size)
{
	size_t written;

	if (output->state != OUTPUT_OPEN)
		return 0;
	if (fits(output, size))
		return append(output, records, size);
	written = append(output, records, whole_records_size(records, room(output)));
	if (output->state == OUTPUT_OPEN)
		end_early(output);
	return written;
}

void output_note(struct output *output, const char *key, const char *value)
{
	union record_buffer record;

	make_note(&record, key, value);
	output_record(output, &record);
}

bool output_has_room(struct output *output, size_t size)
{
	return fits(output, size + PACKING_ROOM);
}

bool output_reserve(struct output *output, size_t size)
{
	if (output->state == OUTPUT_OPEN && !output_has_room(output, size))
		end_early(output);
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

		if (!make_compressed(&packed, next, part)) {
			part = whole_records_size(next, MIN(size, RECORD_FRAME_SURE_INPUT));
			make_compressed(&packed, next, part);
		}
		append(output, &packed, packed.header.size);
		next += part;
		size -= part;
	}
	output->reserved = 0;
}

/*
 * Readers rely on no record being more than one round late. Held records can be written in the
 * middle of one of the module's rounds, so a round of ours ends only after two of the module's.
 */
void output_end_late_round(struct output *output, unsigned int *module_rounds)
{
	union record_buffer record;

	if (*module_rounds < 2)
		return;
	make_round_end(&record);
	output_record(output, &record);
	*module_rounds = 0;
}

void output_sync(struct output *output)
{
	if (output->state != OUTPUT_FAILED && sync_file(output->fd))
		report_failure(output);
}
