// SPDX-License-Identifier: GPL-2.0
/*
 * Stage: the flight recorder. It holds the latest records, compressed, in memory.
 *
 * A sample can be named only with records of its process that may be weeks older. So twice in
 * each window the recorder has the module restart its stream, which then begins with all processes
 * as they are. Each stream is held as one segment. A segment needs no older one, so the oldest can
 * simply be dropped.
 */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

#include "tools/common/record_walk.h"
#include "tools/common/zstd_decode.h"
#include "tools/device/os/clock.h"
#include "tools/device/os/message.h"
#include "tools/device/os/text.h"
#include "tools/device/stages/keep.h"

/* Without --max-size, the memory for each second of the window, and the bounds of the whole. */
#define BYTES_A_SECOND	(192 << 10)
#define MIN_BYTES	(4 << 20)
#define MAX_BYTES	(64 << 20)
/* Listing the processes takes time, so a segment lasts this long, or until it is large. */
#define MIN_SEGMENT_NS	(5 * NS_PER_SECOND)
/* A segment is large if it takes this fraction of the memory. */
#define LARGE_SHARE	4

struct chunk {
	struct chunk *next;
	size_t size;
	uint8_t frame[];
};

struct segment {
	struct segment *next;
	struct chunk *chunks, **end;
	uint64_t began, bytes;
	uint64_t filled;	/* when it ran out of memory and stopped taking records, or 0 */
};

static struct {
	struct segment *oldest, *newest;
	uint64_t window, budget, bytes;
	uint64_t held_since;	/* all from before this time was dropped for lack of memory */
	uint64_t forgotten;	/* the time of the last reset */
	/* A stream's head is the records that describe it, up to the first of the kernel's types. */
	bool is_in_head;
	uint32_t events, earlier_events;	/* hashes of the last run's attrs, and the last stream's */
	size_t used;
} keep;

/* Records that wait to be compressed or, during a save, that have been decompressed. */
static __u64 block[RECORD_SIZE_LIMIT / sizeof(__u64)];

static void drop_oldest(void)
{
	struct segment *segment = keep.oldest;

	for (struct chunk *chunk; (chunk = segment->chunks); free(chunk))
		segment->chunks = chunk->next;
	keep.bytes -= segment->bytes;
	keep.oldest = segment->next;
	free(segment);
}

static void store_block(void)
{
	static uint8_t frame[sizeof(block) + ZSTD_FRAME_OVERHEAD];
	struct segment *segment = keep.newest;
	struct chunk *chunk;
	size_t size;

	if (!keep.used)
		return;
	size = zstd_frame_encode(frame, sizeof(frame), (const uint8_t *)block, keep.used);
	keep.used = 0;
	while (keep.bytes + size > keep.budget && keep.oldest != segment) {
		drop_oldest();
		keep.held_since = keep.oldest->began;
	}
	chunk = keep.bytes + size <= keep.budget ? malloc(sizeof(*chunk) + size) : NULL;
	if (!chunk) {
		segment->filled = now_ns();
		return;
	}
	*chunk = (struct chunk){ .size = size };
	memcpy(chunk->frame, frame, size);
	*segment->end = chunk;
	segment->end = &chunk->next;
	segment->bytes += size;
	keep.bytes += size;
}

static void hold(const struct perf_event_header *record)
{
	if (keep.used + record->size > sizeof(block))
		store_block();
	if (keep.newest->filled)
		return;
	memcpy((char *)block + keep.used, record, record->size);
	keep.used += record->size;
}

static bool is_needed(const struct stage_context *context)
{
	return context->settings->keep;
}

static bool add_segment(void)
{
	struct segment *segment = calloc(1, sizeof(*segment));

	if (!segment)
		return false;
	segment->end = &segment->chunks;
	segment->began = now_ns();
	*(keep.newest ? &keep.newest->next : &keep.oldest) = segment;
	keep.newest = segment;
	return true;
}

static int open_stage(struct stage *stage)
{
	const struct settings *settings = stage->context->settings;

	keep.window = settings->keep * NS_PER_SECOND;
	keep.budget = settings->max_size ?: MIN(MAX(settings->keep * BYTES_A_SECOND, MIN_BYTES), MAX_BYTES);
	stage->context->keeper = stage;
	stage_want_samples(stage);
	return add_segment() ? 0 : fail("out of memory");
}

static void begin(struct stage *stage __attribute__((unused)))
{
	store_block();
	if (!add_segment() && !keep.newest->filled)
		keep.newest->filled = now_ns();
	while (keep.oldest->next && keep.oldest->next->began + keep.window <= keep.newest->began)
		drop_oldest();
	keep.is_in_head = true;
	keep.earlier_events = keep.events;
}

bool keep_wants_restart(void)
{
	const struct segment *segment = keep.newest;
	bool is_large = segment->filled || segment->bytes > keep.budget / LARGE_SHARE;

	return now_ns() - segment->began > (is_large ? NS_PER_SECOND / 2 : MAX(keep.window / 2, MIN_SEGMENT_NS));
}

/* A save has only the oldest segment's head, so a stream whose ids mean other events starts afresh. */
static void watch_events(const struct perf_event_header *record)
{
	if (record->type == OP_RECORD_NOTE &&
	    after_prefix(((const struct op_note_record *)record)->text, OP_NOTE_BACKEND "="))
		keep.events = 1;
	if (record->type == OP_RECORD_ATTR)
		keep.events = hash_bytes(keep.events, record, record->size);
	if (!keep.is_in_head || record->type >= OP_RECORD_ATTR)
		return;
	keep.is_in_head = false;
	while (keep.events != keep.earlier_events && keep.oldest != keep.newest)
		drop_oldest();
}

static void take_record(struct stage *stage __attribute__((unused)), struct perf_event_header *record)
{
	watch_events(record);
	hold(record);
}

static void take_sample(struct stage *stage, struct op_sample_record *sample)
{
	stage->context->totals.samples++;
	hold(&sample->header);
}

void keep_forget(void)
{
	keep.forgotten = now_ns();
}

struct replay {
	struct stage *stage;
	uint64_t start;		/* of the window */
	bool has_events, skips_head;
};

static bool is_clock(const struct perf_event_header *record)
{
	return record->type == OP_RECORD_FEATURE &&
	       ((const struct op_clock_record *)record)->feature == OP_FEATURE_CLOCK_DATA;
}

/* The side-band from before the window is needed. Its samples, and their losses, are not. */
static void replay_record(struct replay *replay, struct perf_event_header *record)
{
	struct op_sample_record *sample = (struct op_sample_record *)record;

	replay->skips_head &= record->type >= OP_RECORD_ATTR;
	replay->has_events |= record->type == OP_RECORD_ATTR;
	switch (record->type) {
	case PERF_RECORD_SAMPLE:
		if (sample->time >= replay->start)
			stage_pass_sample(replay->stage, sample);
		break;
	case PERF_RECORD_LOST_SAMPLES:
	case PERF_RECORD_THROTTLE:
	case PERF_RECORD_UNTHROTTLE:
		if (record_sample_id(record)->time >= replay->start)
			stage_pass_record(replay->stage, record);
		break;
	default:
		if (!replay->skips_head || is_clock(record))
			stage_pass_record(replay->stage, record);
	}
}

static void replay_segment(struct replay *replay, const struct segment *segment)
{
	struct perf_event_header *record;

	replay->skips_head = replay->has_events;
	for (const struct chunk *chunk = segment->chunks; chunk; chunk = chunk->next) {
		ssize_t size = zstd_frame_decode((uint8_t *)block, sizeof(block), chunk->frame, chunk->size);
		struct record_walk walk = record_walk_over(block, MAX(size, 0));

		while (record_walk_next(&walk, &record) == WALK_RECORD)
			replay_record(replay, record);
		call_stages_after(replay->stage, end_batch);
	}
}

/* The nanoseconds from @start to @end whose records were dropped for lack of memory. */
static uint64_t missing_time(uint64_t start, uint64_t end)
{
	uint64_t missing = keep.held_since > start ? keep.held_since - start : 0;

	for (const struct segment *segment = keep.oldest; segment; segment = segment->next) {
		uint64_t from = MAX(segment->filled, start), to = segment->next ? segment->next->began : end;

		if (segment->filled && to > from)
			missing += to - from;
	}
	return missing;
}

static void warn_of_missing_time(struct stage *stage, uint64_t missing)
{
	union record_buffer note;
	char text[200];

	snprintf(text, sizeof(text),
		 "About %" PRIu64 " of the %" PRIu64 " seconds to keep did not fit into %" PRIu64 " KiB of memory, and are missing; raise --max-size.",
		 (uint64_t)howmany(missing, NS_PER_SECOND), stage->context->settings->keep, keep.budget / 1024);
	warn_user("%s", text);
	make_note(&note, OP_NOTE_WARNING, text);
	stage_pass_record(stage, &note.header);
}

void keep_replay(struct stage *stage, uint64_t end)
{
	struct replay replay = { stage, .start = MAX(end - MIN(end, keep.window), keep.forgotten) };
	struct stage_context *context = stage->context;
	const void *read_buffer = context->read_buffer;
	size_t read_buffer_size = context->read_buffer_size;
	const struct segment *segment;
	uint64_t missing;

	store_block();
	/* The last stage then writes a whole block with one call. */
	context->read_buffer = block;
	context->read_buffer_size = sizeof(block);
	context->totals.samples = 0;
	call_stages_after(stage, begin);
	for (segment = keep.oldest; segment; segment = segment->next)
		if (!segment->next || segment->next->began > replay.start)
			replay_segment(&replay, segment);
	missing = missing_time(replay.start, end);
	if (missing)
		warn_of_missing_time(stage, missing);
	call_stages_after(stage, flush, true);
	context->read_buffer = read_buffer;
	context->read_buffer_size = read_buffer_size;
}

const struct stage_ops keep_stage = {
	.is_needed = is_needed,
	.open = open_stage,
	.begin = begin,
	.take_record = take_record,
	.take_sample = take_sample,
};
