// SPDX-License-Identifier: GPL-2.0
/*
 * Carries the module's stream to an output. Records are changed where they
 * were read, and written from there, so by default a sample costs one look at
 * its header.
 */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "tools/device/os/clock.h"
#include "tools/device/os/message.h"
#include "tools/device/os/process.h"
#include "tools/device/os/text.h"
#include "tools/device/record/kallsyms_copy.h"
#include "tools/device/record/pipeline.h"
#include "tools/device/session/event_names.h"
#include "tools/device/stages/aggregate.h"
#include "tools/device/stages/build_ids.h"
#include "tools/device/stages/filter.h"
#include "tools/device/stages/missing_maps.h"
#include "tools/device/stages/module_maps.h"
#include "tools/device/stages/zstd_frame.h"

/* Twice the longest record. */
#define BUFFER_SIZE	(128 * 1024)
#define NOTES_REMEMBERED	32

static __u64 buffer[BUFFER_SIZE / sizeof(__u64)];

static struct {
	struct output *output;
	const struct settings *settings;
	pid_t pid;
	struct filter *filters[2];	/* that of the pid comes first */
	unsigned int filter_count;
	struct aggregate *aggregate;
	uint64_t window_end;
	uint64_t sample_time, round_time;	/* of a recent sample, and one in a whole round */
	/* In the buffer, in this order: kept records, a gap, and unread bytes. */
	char *kept, *kept_end, *next, *end;
	bool begun, maps_are_partial;
	uint32_t notes_shown[NOTES_REMEMBERED];
	unsigned int note_count;
	struct stream_totals totals;
} stream;

static int add_filter(struct filter *filter)
{
	stream.filters[stream.filter_count++] = filter;
	return filter ? 0 : -1;
}

int stream_init(struct output *output, const struct settings *settings, pid_t pid)
{
	stream.output = output;
	stream.settings = settings;
	stream.pid = pid;
	stream.next = (char *)buffer;
	stream.end = stream.next;
	if (settings->aggregate)
		stream.aggregate = aggregate_new(output);
	if ((settings->aggregate && !stream.aggregate) ||
	    (pid && add_filter(filter_by_process(pid))) ||
	    (*settings->images && add_filter(filter_by_images(settings->images))))
		return fail("out of memory");
	return 0;
}

static void write_note(const char *key, const char *value)
{
	union record_buffer record;

	make_note(&record, key, value);
	output_record(stream.output, &record);
}

void stream_begin(char *const *command_line)
{
	const struct settings *settings = stream.settings;
	union record_buffer record;
	char seconds[24];

	stream.begun = false;
	stream.note_count = 0;
	stream.totals = (struct stream_totals){ };
	stream.window_end = now_ns() + settings->aggregate * NS_PER_SECOND;
	if (stream.maps_are_partial)
		process_maps_forget();

	make_command_line(&record, command_line);
	output_record(stream.output, &record);
	if (*settings->vmlinux)
		write_note(OP_NOTE_VMLINUX, settings->vmlinux);
	if (*settings->separate)
		write_note(OP_NOTE_SEPARATE, settings->separate);
	snprintf(seconds, sizeof(seconds), "%" PRIu64, settings->aggregate);
	if (settings->aggregate) {
		write_note(OP_NOTE_AGGREGATE, seconds);
		make_compression(&record, ZSTD_FRAME_MAX_INPUT);
		output_record(stream.output, &record);
	}
}

bool stream_has_begun(void)
{
	return stream.begun;
}

bool stream_maps_are_partial(void)
{
	return stream.maps_are_partial;
}

bool stream_has_passed(uint64_t time)
{
	return stream.round_time > time;
}

const struct stream_totals *stream_totals(void)
{
	return &stream.totals;
}

static void keep(const void *records, size_t size)
{
	if (stream.kept_end != records)
		memmove(stream.kept_end, records, size);
	stream.kept_end += size;
}

/* Comes before anything else is written, to keep the order. */
static void write_kept(void)
{
	size_t size = stream.kept_end - stream.kept;

	if (!size)
		return;
	if (stream.aggregate && !output_has_room(stream.output, size))
		aggregate_flush(stream.aggregate);
	stream.kept += output_records(stream.output, stream.kept, size);
	/* Samples that did not fit must not count as recorded. */
	while (stream.kept < stream.kept_end) {
		const struct perf_event_header *record = (const void *)stream.kept;

		stream.totals.samples -= record->type == PERF_RECORD_SAMPLE;
		stream.kept += record->size;
	}
}

static void show_once(const char *sentence)
{
	uint32_t hash = hash_bytes(1, sentence, strlen(sentence));

	for (unsigned int i = 0; i < stream.note_count && i < NOTES_REMEMBERED; i++)
		if (stream.notes_shown[i] == hash)
			return;
	stream.notes_shown[stream.note_count++ % NOTES_REMEMBERED] = hash;
	warn_user("%s", sentence);
}

static void read_note(const struct op_note_record *note)
{
	const char *sentence = after_prefix(note->text, OP_NOTE_SUBSTITUTION "=");

	if (!sentence)
		sentence = after_prefix(note->text, OP_NOTE_WARNING "=");
	if (sentence)
		show_once(sentence);
	if (!strcmp(note->text, OP_NOTE_MAPPINGS "=partial"))
		stream.maps_are_partial = true;
}

static void observe(const struct perf_event_header *record)
{
	for (unsigned int i = 0; i < stream.filter_count; i++)
		filter_observe(stream.filters[i], record);
	if (stream.aggregate)
		aggregate_observe(stream.aggregate, (struct perf_event_header *)record);
}

static void take_mapping(struct op_mmap2_record *map)
{
	struct op_sample_id where = *record_sample_id(&map->header);
	bool is_kernel = after_prefix(map->name, OP_KERNEL_MAP_PREFIX);

	if (map->pid != OP_KERNEL_PID) {
		build_id_add(map);
	} else if (!is_kernel) {
		module_build_id_add(map);
		kallsyms_refresh();
	}
	keep(map, map->header.size);
	if (is_kernel) {
		write_kept();
		add_module_maps(stream.output, &where);
	}
}

static void take_other(struct perf_event_header *record)
{
	bool name_is_due = event_names_observe(record);

	observe(record);
	switch (record->type) {
	case PERF_RECORD_MMAP2:
		take_mapping((struct op_mmap2_record *)record);
		return;
	case PERF_RECORD_COMM:
		if (stream.maps_are_partial && record->misc & PERF_RECORD_MISC_COMM_EXEC)
			process_maps_note_exec(((struct op_comm_record *)record)->pid,
					       record_sample_id(record)->time);
		break;
	case PERF_RECORD_LOST_SAMPLES:
		stream.totals.lost += ((struct op_lost_samples_record *)record)->lost;
		break;
	case PERF_RECORD_LOST:
		stream.totals.sideband_lost += ((struct op_lost_record *)record)->lost;
		break;
	case PERF_RECORD_THROTTLE:
		stream.totals.throttles++;
		break;
	case OP_RECORD_NOTE:
		read_note((struct op_note_record *)record);
		break;
	case OP_RECORD_FINISHED_ROUND:
		stream.round_time = stream.sample_time;
		/* Readers must wait for the merged samples, whose times are old. */
		if (stream.aggregate)
			return;
		break;
	default:
		break;
	}
	keep(record, record->size);
	if (name_is_due) {
		write_kept();
		event_names_write(stream.output);
	}
}

static void take_sample(const struct op_sample_record *sample)
{
	stream.sample_time = sample->time;
	if (stream.maps_are_partial && process_maps_are_due(sample)) {
		write_kept();
		add_process_maps(stream.output, sample, observe);
		if (stream.pid && process_descends_from((pid_t)sample->pid, stream.pid))
			filter_adopt(stream.filters[0], sample->pid);
	}
	for (unsigned int i = 0; i < stream.filter_count; i++)
		if (!filter_keeps(stream.filters[i], sample->pid, sample->time))
			return;
	if (stream.aggregate && aggregate_takes(stream.aggregate, sample)) {
		write_kept();
		stream.totals.samples += aggregate_add(stream.aggregate, sample);
	} else {
		keep(sample, sample->header.size);
		stream.totals.samples++;
	}
}

/* The default path: steps over a run of whole samples and keeps them all. */
static void keep_samples(void)
{
	const char *end = stream.end;
	char *next = stream.next;
	unsigned int count = 0;

	while (next + sizeof(struct perf_event_header) <= end) {
		const struct perf_event_header *record = (const void *)next;

		if (record->type != PERF_RECORD_SAMPLE || !record->size || next + record->size > end)
			break;
		next += record->size;
		count++;
	}
	/* Any sample of a round shows that the round was cut after it. */
	if (count)
		stream.sample_time = ((const struct op_sample_record *)stream.next)->time;
	keep(stream.next, next - stream.next);
	stream.next = next;
	stream.totals.samples += count;
}

static enum stream_status take_records(void)
{
	for (;;) {
		struct perf_event_header *record;
		bool is_stream_header;
		size_t size;

		if (!stream.filter_count && !stream.aggregate && !stream.maps_are_partial)
			keep_samples();
		record = (struct perf_event_header *)stream.next;
		if (stream.next + sizeof(*record) > stream.end)
			return STREAM_MORE;
		is_stream_header = ((struct op_stream_header *)record)->magic == OP_STREAM_MAGIC;
		if (is_stream_header && stream.begun)
			return STREAM_RESTARTED;
		size = is_stream_header ? sizeof(struct op_stream_header) : record->size;
		if (!size || size % sizeof(__u64) || (!is_stream_header && !stream.begun)) {
			fail("the module's stream is damaged; use the module and tools of one release");
			return STREAM_BROKEN;
		}
		if (stream.next + size > stream.end)
			return STREAM_MORE;
		stream.next += size;
		if (is_stream_header)
			stream.begun = true;
		else if (record->type == PERF_RECORD_SAMPLE)
			take_sample((struct op_sample_record *)record);
		else
			take_other(record);
	}
}

/* Only a restart leaves whole records unread: those from the new header on. */
static bool holds_new_stream(void)
{
	return stream.next + sizeof(struct op_stream_header) <= stream.end &&
	       ((struct op_stream_header *)stream.next)->magic == OP_STREAM_MAGIC;
}

enum stream_status stream_pump(int fd)
{
	enum stream_status status;

	if (!holds_new_stream()) {
		size_t unread = stream.end - stream.next;
		ssize_t got;

		stream.next = memmove(buffer, stream.next, unread);
		stream.end = stream.next + unread;
		got = read(fd, stream.end, sizeof(buffer) - unread);
		if (!got)
			return STREAM_STOPPED;
		if (got < 0 && errno == EAGAIN)
			return STREAM_EMPTY;
		if (got < 0 && errno == EINTR)
			return STREAM_MORE;
		if (got < 0) {
			fail("cannot read the module's buffer: %s", strerror(errno));
			return STREAM_BROKEN;
		}
		stream.end += got;
	}
	/* Starting behind a stream header spares moving all that follows it. */
	stream.kept = stream.next + (holds_new_stream() ? sizeof(struct op_stream_header) : 0);
	stream.kept_end = stream.kept;
	status = take_records();
	write_kept();
	return status;
}

void stream_flush(bool all)
{
	if (!stream.aggregate || (!all && now_ns() < stream.window_end))
		return;
	aggregate_flush(stream.aggregate);
	stream.window_end = now_ns() + stream.settings->aggregate * NS_PER_SECOND;
}
