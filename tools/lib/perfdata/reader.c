// SPDX-License-Identifier: GPL-2.0
/* The reader's loop: takes records from the files, sorts them by time and decodes them. */
#include "tools/lib/perfdata/reader.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/lib/base/file.h"
#include "tools/lib/perfdata/data_file.h"
#include "tools/lib/perfdata/deferred.h"
#include "tools/lib/perfdata/event.h"
#include "tools/lib/perfdata/file_header.h"
#include "tools/lib/perfdata/left_out.h"
#include "tools/lib/perfdata/metadata.h"
#include "tools/lib/perfdata/order.h"

/* A flag in LOST_SAMPLES: the user's own perf filter dropped these, so they are no loss. */
#define MISC_FILTERED	0x8000

enum reader_state {
	READING,
	CHANGING_STREAM,	/* another stream starts when the queue is empty */
	ENDING,			/* the recording ends when the queue is empty */
	ENDED,
	FAILED,
};

/*
 * One file of the recording. There is usually just one, but perf record --threads
 * writes a directory, with the header in "data" and the records in "data.0", "data.1"
 * and so on.
 */
struct part {
	uint64_t time;		/* of its latest record */
	bool ended;
	struct op_data_file *file;
};

struct op_reader {
	struct op_data_file file;

	OP_VEC(struct part) parts;	/* the first is the file above */
	struct op_order order;
	struct op_deferred deferred;
	enum reader_state state;
	bool file_order;
};

static int open_parts(struct op_reader *reader, const char *path)
{
	struct op_recording *recording = reader->file.recording;

	while (recording->features[OP_FEATURE_DIR_FORMAT].at) {
		const char *name = op_intern_owned(&recording->strings,
			op_format("%s.%zu", path, reader->parts.count - 1));
		struct op_data_file *file;

		if (reader->parts.count > 1 && access(name, F_OK))
			break;
		file = op_alloc(1, sizeof(*file));
		op_push(&reader->parts) = (struct part){ .file = file };
		if (op_data_file_open_part(file, &reader->file, name))
			return -1;
	}
	return 0;
}

static const char *first_file(struct op_recording *recording, const char *path)
{
	const char *inner = op_intern_owned(&recording->strings, op_format("%s/data", path));
	struct stat status;

	return !stat(inner, &status) && S_ISREG(status.st_mode) ? inner : path;
}

static bool starts_with_magic(const char *path)
{
	int fd = op_open_regular(path);
	uint8_t magic[8];
	bool found;

	if (fd < 0)
		return false;
	found = read(fd, magic, sizeof(magic)) == sizeof(magic) && op_data_file_has_magic(magic);
	close(fd);
	return found;
}

bool op_is_perf_data(const char *path)
{
	char *inner = op_format("%s/data", path);
	bool found = starts_with_magic(path) || starts_with_magic(inner);

	free(inner);
	return found;
}

struct op_reader *op_reader_open(const char *path, bool file_order,
				 struct op_recording *recording, struct op_error *error)
{
	struct op_reader *reader = op_alloc(1, sizeof(*reader));

	recording->name = op_intern(&recording->strings,
				    strcmp(path, "-") ? path : "standard input");
	reader->file.recording = recording;
	reader->file.error = error;
	reader->file_order = file_order;
	op_push(&reader->parts) = (struct part){ .file = &reader->file };
	path = first_file(recording, path);
	if (op_data_file_open(&reader->file, path) ||
	    (!reader->file.pipe_mode && op_file_header_read(&reader->file)) ||
	    open_parts(reader, path)) {
		op_reader_close(reader);
		return NULL;
	}
	return reader;
}

void op_reader_close(struct op_reader *reader)
{
	if (!reader)
		return;
	op_order_free(&reader->order);
	free(reader->deferred.buffer);
	op_data_file_close(&reader->file);
	for (size_t i = 1; i < reader->parts.count; i++) {
		op_data_file_close(reader->parts.at[i].file);
		free(reader->parts.at[i].file);
	}
	free(reader->parts.at);
	free(reader);
}

double op_reader_progress(const struct op_reader *reader)
{
	uint64_t done = 0, size = 0;

	for (size_t i = 0; i < reader->parts.count; i++) {
		done += reader->parts.at[i].file->window.offset;
		size += reader->parts.at[i].file->window.size;
	}
	return size ? (double)op_min(done, size) / (double)size : -1;
}

static bool read_attr(struct op_recording *recording, struct op_cursor body)
{
	struct op_cursor start = body;
	struct op_event *event;

	op_u32(&start);
	event = op_event_add(recording,
			     op_take_cursor(&body, op_u32(&start) ?: PERF_ATTR_SIZE_VER0));
	while (event && body.left >= 8)
		op_event_add_id(recording, event, op_u64(&body));
	return event;
}

static void read_event_update(struct op_recording *recording, struct op_cursor body)
{
	uint64_t update = op_u64(&body);
	struct op_event *event = op_event_by_id(recording, op_u64(&body));

	if (update == OP_EVENT_UPDATE_NAME && event && !event->column && body.left)
		event->name = op_intern_n(&recording->strings, (const char *)body.at, body.left);
}

static bool read_event_ids(struct op_recording *recording, struct op_cursor body)
{
	for (uint64_t count = op_u64(&body); count; count--) {
		uint64_t index = op_u64(&body), id = op_u64(&body);

		if (body.failed || index >= recording->events.count)
			return false;
		op_event_add_id(recording, recording->events.at[index], id);
	}
	return true;
}

static bool read_kallsyms(struct op_recording *recording, struct op_cursor body)
{
	struct op_cursor text = op_take_cursor(&body, op_u32(&body));

	free(recording->kallsyms);
	recording->kallsyms = op_copy(text.at, text.left);
	return !text.failed;
}

static bool read_feature(struct op_recording *recording, struct op_cursor body)
{
	uint64_t number = op_u64(&body);

	return !body.failed && op_metadata_add_feature(recording, number, body);
}

static bool is_known(uint32_t type)
{
	return (type >= OP_RECORD_ATTR && type <= OP_RECORD_LAST_PERF) ||
	       (type > OP_RECORD_SIMPLEPERF && type <= OP_RECORD_LAST_SIMPLEPERF);
}

/*
 * Handles a record that a recorder wrote, rather than the kernel: these describe the
 * recording, and are not delivered. Returns what is wrong with it, or NULL.
 */
static const char *read_tool_record(struct op_reader *reader, const struct op_raw_record *raw)
{
	struct op_recording *recording = reader->file.recording;

	switch (raw->type) {
	case OP_RECORD_ATTR:
		return read_attr(recording, raw->body) ? NULL : "an event is malformed";
	case OP_RECORD_BUILD_ID:
		return op_metadata_add_build_id(recording, raw->misc, raw->body) ? NULL :
		       "a build id is malformed";
	case OP_RECORD_FEATURE:
		return read_feature(recording, raw->body) ? NULL : "a feature is malformed";
	case OP_RECORD_SIMPLEPERF_EVENT_ID:
		return read_event_ids(recording, raw->body) ? NULL : "event ids are malformed";
	case OP_RECORD_SIMPLEPERF_KALLSYMS:
		return read_kallsyms(recording, raw->body) ? NULL : "kernel symbols are malformed";
	case OP_RECORD_TRACING_DATA:
		op_metadata_add_feature(recording, OP_FEATURE_TRACING_DATA, raw->body);
		return NULL;
	case OP_RECORD_NOTE:
		op_metadata_add_note(recording, raw->body);
		return NULL;
	case OP_RECORD_EVENT_UPDATE:
		read_event_update(recording, raw->body);
		return NULL;
	case OP_RECORD_FINISHED_ROUND:
		if (reader->parts.count == 1)
			op_order_end_round(&reader->order);
		return NULL;
	default:
		recording->unknown_records += !is_known(raw->type);
		return NULL;
	}
}

static OP_INLINE void push(struct op_reader *reader, struct part *part,
			   const struct op_raw_record *raw, uint64_t time)
{
	/* Like 0, this is perf's mark for "before the start". */
	part->time = time == UINT64_MAX ? 0 : time;
	if (!op_order_push(&reader->order, raw, part->time) && part->time)
		reader->file.recording->late_records++;
	/*
	 * If no record has had a time yet, there is nothing to sort by: keep the
	 * file's order.
	 */
	if (reader->file_order || !reader->order.newest)
		op_order_flush(&reader->order);
}

static void enqueue(struct op_reader *reader, struct part *part, struct op_raw_record *raw)
{
	struct op_recording *recording = reader->file.recording;
	struct op_body_place place;
	uint64_t time;

	raw->event = op_record_find_event(recording, raw);
	if (raw->type == PERF_RECORD_SAMPLE && !raw->event) {
		recording->orphan_samples++;
		return;
	}
	if (!op_record_time(raw, &time))
		time = reader->order.newest;
	if (op_should_defer(part->file, raw, reader->order.bytes))
		op_defer(raw, part->file, &place);
	push(reader, part, raw, time);
}

/*
 * Nearly all records are small samples, in long runs. This queues the rest of a run with
 * no call but memmove(), if the stream has one event and so no ids to look up.
 */
static void enqueue_run(struct op_reader *reader, struct part *part)
{
	const struct op_recording *recording = reader->file.recording;
	struct op_raw_record raw;
	struct op_event *event;

	if (reader->parts.count > 1 || recording->events.count != recording->first_event + 1)
		return;
	event = recording->events.at[recording->first_event];
	while (event->attr.sample_type & PERF_SAMPLE_TIME && !op_order_has_ready(&reader->order) &&
	       op_data_file_next_sample(part->file, OP_DEFERRED_MIN_BODY, &raw)) {
		raw.event = event;
		push(reader, part, &raw, op_sample_time(&raw.body, event->attr.sample_type));
	}
}

/*
 * The part that is furthest behind in time. Reading from it keeps all parts in step,
 * so that their records meet in the queue.
 */
static struct part *next_part(const struct op_reader *reader)
{
	struct part *best = reader->parts.at;

	for (size_t i = 1; i < reader->parts.count; i++) {
		struct part *part = &reader->parts.at[i];

		if (best->ended || (!part->ended && part->time < best->time))
			best = part;
	}
	return best;
}

static OP_SLOW_PATH enum reader_state read_more(struct op_reader *reader)
{
	struct part *part = next_part(reader);
	struct op_raw_record raw;
	int result = op_data_file_next(part->file, &raw);
	const char *damage;

	if (result < 0)
		return FAILED;
	part->ended = !result;
	if (part->ended && !next_part(reader)->ended)
		return READING;
	if (!result || raw.type == OP_RECORD_NEW_STREAM) {
		op_order_flush(&reader->order);
		return result ? CHANGING_STREAM : ENDING;
	}
	if (raw.type != PERF_RECORD_SAMPLE)
		op_left_out_record(reader->file.recording, raw.type);
	if (raw.type <= OP_RECORD_LAST_KERNEL) {
		enqueue(reader, part, &raw);
		enqueue_run(reader, part);
		return READING;
	}
	damage = read_tool_record(reader, &raw);
	if (!damage)
		return op_data_file_check_limits(&reader->file, raw.offset) ? FAILED : READING;
	op_data_file_damaged(&reader->file, raw.offset, damage);
	return FAILED;
}

static inline void count_sample(struct op_recording *recording, const struct op_record *record)
{
	recording->guest_samples += op_record_mode(record) > PERF_RECORD_MISC_USER;
	if (record->event->column)
		return;
	op_event_settle(recording, record->event);
	op_left_out_fields(recording, record);
}

static void count_lost_records(struct op_recording *recording, const struct op_record *record)
{
	recording->lost_records = op_add_capped(recording->lost_records, record->lost);
	if (record->misc & OP_MISC_LOST_MISSED)
		recording->missed_records = op_add_capped(recording->missed_records, record->lost);
}

static void add_throttle(struct op_recording *recording, const struct op_record *record)
{
	const size_t header = sizeof(struct perf_event_header);
	struct op_throttle_figures figures;
	struct op_cursor body = record->body;

	recording->throttles++;
	/* perf's records, and those of the first release, are shorter and have no figures. */
	if (!record->event || !record->event->backend ||
	    header + body.left < sizeof(struct op_throttle_record))
		return;
	op_take(&body, offsetof(struct op_throttle_record, figures) - header);
	figures.pause_us = op_u32(&body);
	figures.count_factor = op_u32(&body);
	op_throttling_add(&recording->throttling, figures, record->event->attr.sample_period);
}

static OP_SLOW_PATH void count_side_band(struct op_recording *recording,
					 const struct op_record *record)
{
	if (record->type == PERF_RECORD_LOST_SAMPLES && !(record->misc & MISC_FILTERED))
		recording->lost_samples = op_add_capped(recording->lost_samples, record->lost);
	else if (record->type == PERF_RECORD_LOST)
		count_lost_records(recording, record);
	else if (record->type == PERF_RECORD_THROTTLE)
		add_throttle(recording, record);
}

static inline int deliver(struct op_reader *reader, const struct op_raw_record *raw,
			  struct op_record *record)
{
	struct op_recording *recording = reader->file.recording;

	if (raw->is_deferred)
		raw = op_fetch_deferred(&reader->deferred, raw);
	if (!raw) {
		reader->state = FAILED;
		return -1;
	}
	if (!op_record_decode(recording, raw, record)) {
		reader->state = FAILED;
		return op_data_file_damaged(&reader->file, raw->offset,
					    raw->type == PERF_RECORD_SAMPLE ?
					    "a sample is too short for its fields" :
					    "a record is too short for its fields");
	}
	if (record->type == PERF_RECORD_SAMPLE)
		count_sample(recording, record);
	else
		count_side_band(recording, record);
	return 1;
}

int op_reader_next(struct op_reader *reader, struct op_record *record)
{
	static const struct op_raw_record new_stream = { .type = OP_RECORD_NEW_STREAM };

	while (reader->state != FAILED) {
		const struct op_raw_record *raw = op_order_pop(&reader->order);

		if (raw)
			return deliver(reader, raw, record);
		switch (reader->state) {
		case CHANGING_STREAM:
			op_metadata_end_stream(reader->file.recording);
			reader->state = READING;
			return deliver(reader, &new_stream, record);
		case ENDING:
			op_metadata_finish(reader->file.recording);
			op_left_out_finish(reader->file.recording);
			reader->state = ENDED;
			return 0;
		case ENDED:
			return 0;
		default:
			reader->state = read_more(reader);
		}
	}
	return -1;
}
