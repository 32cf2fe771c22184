// SPDX-License-Identifier: GPL-2.0
/*
 * Stage: merges equal samples, for --aggregate. Merged samples are held as finished records in
 * one block, with a hash table that points into it, and are compressed and written at the end
 * of each time window. A merged sample has the time of the first sample in it.
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/device/os/clock.h"
#include "tools/device/os/message.h"
#include "tools/device/os/text.h"
#include "tools/device/stages/aggregate.h"
#include "tools/device/stages/stage.h"

#define BLOCK_SIZE	(1536 * 1024)
#define TABLE_SIZE	32768		/* more entries than the block has records */
#define MAX_EVENTS	(2 * OP_MAX_SLOTS)
#define PID_BUCKETS	1024

struct merged {
	struct op_sample_record sample;
	__u64 period;
	__u64 rest[];			/* the call graph's fields, if any, then the weight */
};

struct merged_event {
	uint64_t id, period;
	bool has_period, can_merge;
};

struct aggregate {
	struct output *output;
	struct merged_event events[MAX_EVENTS];
	unsigned int events_seen;
	size_t used;
	uint64_t window_end;
	unsigned int rounds;		/* that the module ended since we last ended one */
	/* For each bucket of pids, the time of the last fork, new name or new mapping. */
	uint64_t remapped[PID_BUCKETS];
	struct merged *table[TABLE_SIZE];
	__u64 block[BLOCK_SIZE / sizeof(__u64)];
};

_Static_assert(BLOCK_SIZE / (sizeof(struct merged) + sizeof(__u64)) < TABLE_SIZE,
	       "a search of the table ends");

struct aggregate *aggregate_new(struct output *output)
{
	struct aggregate *aggregate = calloc(1, sizeof(*aggregate));

	if (aggregate)
		aggregate->output = output;
	return aggregate;
}

static const struct merged_event *find_event(const struct aggregate *aggregate, uint64_t id)
{
	for (unsigned int i = 1; i <= aggregate->events_seen && i <= MAX_EVENTS; i++) {
		const struct merged_event *event =
			&aggregate->events[(aggregate->events_seen - i) % MAX_EVENTS];

		if (event->id == id)
			return event;
	}
	return NULL;
}

/*
 * Adds PERIOD and WEIGHT to the attr of an event whose samples can be merged. Other events are
 * remembered too: a new stream reuses the ids, and an older entry must not match them.
 */
static void add_event(struct aggregate *aggregate, struct op_attr_record *record)
{
	const __u64 known_fields = OP_SAMPLE_TYPE | PERF_SAMPLE_PERIOD | PERF_SAMPLE_CALLCHAIN |
				   PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER;
	struct perf_event_attr attr = { };
	bool can_merge;

	memcpy(&attr, record->attr, sizeof(record->attr));
	can_merge = !(attr.sample_type & ~known_fields);
	aggregate->events[aggregate->events_seen++ % MAX_EVENTS] = (struct merged_event){
		record->id, attr.sample_period, attr.sample_type & PERF_SAMPLE_PERIOD, can_merge,
	};
	if (!can_merge)
		return;
	attr.sample_type |= PERF_SAMPLE_PERIOD | PERF_SAMPLE_WEIGHT;
	memcpy(record->attr, &attr, sizeof(record->attr));
}

static void note_remap(uint64_t *remapped, uint64_t time)
{
	if (time > *remapped)
		*remapped = time;
}

void aggregate_observe(struct aggregate *aggregate, struct perf_event_header *record)
{
	/* MMAP2, COMM and FORK records all have the pid in the same place. */
	const struct op_comm_record *change = (const void *)record;

	if (record->type == OP_RECORD_ATTR)
		add_event(aggregate, (struct op_attr_record *)record);
	if (record->type == OP_RECORD_FINISHED_ROUND)
		aggregate->rounds++;
	if (record->type == PERF_RECORD_KSYMBOL ||
	    (record->type == PERF_RECORD_MMAP2 && change->pid == OP_KERNEL_PID)) {
		for (size_t i = 0; i < PID_BUCKETS; i++)
			note_remap(&aggregate->remapped[i], record_sample_id(record)->time);
		return;
	}
	if (record->type != PERF_RECORD_MMAP2 && record->type != PERF_RECORD_COMM &&
	    record->type != PERF_RECORD_FORK)
		return;
	if (record->type == PERF_RECORD_FORK && change->pid != ((struct op_task_record *)record)->tid)
		return;
	note_remap(&aggregate->remapped[change->pid % PID_BUCKETS], record_sample_id(record)->time);
}

bool aggregate_takes(const struct aggregate *aggregate, const struct op_sample_record *sample)
{
	const struct merged_event *event = find_event(aggregate, sample->id);

	return event && event->can_merge;
}

static bool has_room(const struct aggregate *aggregate, const struct op_sample_record *sample)
{
	size_t size = sample->header.size + 2 * sizeof(__u64);

	/* Space is reserved uncompressed, so near the size limit a flush can free some. */
	return aggregate->used + size <= sizeof(aggregate->block) &&
	       output_has_room(aggregate->output, size);
}

static size_t chain_words(const struct merged *merged)
{
	return (merged->sample.header.size - sizeof(*merged)) / sizeof(__u64) - 1;
}

/* Builds the sample's merged form in the free part of the block, without claiming the space. */
static struct merged *draft(struct aggregate *aggregate, const struct op_sample_record *sample)
{
	const struct merged_event *event = find_event(aggregate, sample->id);
	struct merged *merged = (void *)((char *)aggregate->block + aggregate->used);
	const __u64 *rest = (const __u64 *)(sample + 1);
	size_t chain_size;

	merged->sample = *sample;
	merged->period = event->has_period ? *rest++ : event->period * (sample->late ?: 1);
	merged->sample.late = !!sample->late;
	chain_size = (const char *)sample + sample->header.size - (const char *)rest;
	memcpy(merged->rest, rest, chain_size);
	merged->sample.header.size = sizeof(*merged) + chain_size + sizeof(__u64);
	merged->rest[chain_words(merged)] = 1;
	return merged;
}

static bool are_equal(const struct merged *a, const struct merged *b)
{
	return !memcmp(a, b, offsetof(struct op_sample_record, time)) &&
	       a->sample.cpu == b->sample.cpu && a->sample.late == b->sample.late &&
	       !memcmp(a->rest, b->rest, chain_words(a) * sizeof(__u64));
}

static struct merged **find_place(struct aggregate *aggregate, const struct merged *merged)
{
	uint32_t hash = hash_bytes(merged->sample.cpu, &merged->sample.id,
				   offsetof(struct op_sample_record, time) - sizeof(merged->sample.header));

	hash = hash_bytes(hash, merged->rest, chain_words(merged) * sizeof(__u64));
	for (hash ^= hash >> 16; ; hash++) {
		struct merged **place = &aggregate->table[hash % TABLE_SIZE];

		if (!*place || are_equal(*place, merged))
			return place;
	}
}

bool aggregate_add(struct aggregate *aggregate, const struct op_sample_record *sample)
{
	uint64_t remapped = aggregate->remapped[sample->pid % PID_BUCKETS];
	struct merged *merged, **place;

	if (aggregate->output->state != OUTPUT_OPEN)
		return false;
	if (!has_room(aggregate, sample))
		aggregate_flush(aggregate);
	merged = draft(aggregate, sample);
	place = find_place(aggregate, merged);
	/*
	 * After an exec or a new mapping, the same address may belong to another function.
	 * Merge only if both samples are later than the last such change.
	 */
	if (*place && (*place)->sample.time > remapped && sample->time > remapped) {
		(*place)->period += merged->period;
		(*place)->rest[chain_words(merged)]++;
		return true;
	}
	/*
	 * Reserve the space now: if --max-size cut a window in half, the profile would be
	 * skewed.
	 */
	if (!output_reserve(aggregate->output, merged->sample.header.size))
		return false;
	*place = merged;
	aggregate->used += merged->sample.header.size;
	return true;
}

void aggregate_flush(struct aggregate *aggregate)
{
	if (aggregate->used) {
		output_compressed(aggregate->output, aggregate->block, aggregate->used);
		memset(aggregate->table, 0, sizeof(aggregate->table));
		aggregate->used = 0;
	}
	output_end_late_round(aggregate->output, &aggregate->rounds);
}

static bool is_needed(const struct stage_context *context)
{
	return context->settings->aggregate;
}

static int open_stage(struct stage *stage)
{
	stage->data = aggregate_new(stage->context->output);
	stage_want_samples(stage);
	return stage->data ? 0 : fail("out of memory");
}

static void begin_window(struct stage *stage)
{
	struct aggregate *aggregate = stage->data;

	aggregate->window_end = now_ns() + stage->context->settings->aggregate * NS_PER_SECOND;
}

static void begin(struct stage *stage)
{
	struct output *output = stage->context->output;
	union record_buffer record;
	char seconds[24];

	begin_window(stage);
	snprintf(seconds, sizeof(seconds), "%" PRIu64, stage->context->settings->aggregate);
	output_note(output, OP_NOTE_AGGREGATE, seconds);
	make_compression(&record, ZSTD_FRAME_MAX_INPUT);
	output_record(output, &record);
}

static void take_record(struct stage *stage, struct perf_event_header *record)
{
	aggregate_observe(stage->data, record);
	/*
	 * FINISHED_ROUND tells readers that no much older record will follow. Merged samples
	 * are written late and have old times, so only aggregate_flush() may end a round.
	 */
	if (record->type != OP_RECORD_FINISHED_ROUND)
		stage_pass_record(stage, record);
}

static void take_sample(struct stage *stage, struct op_sample_record *sample)
{
	if (!aggregate_takes(stage->data, sample)) {
		stage_pass_sample(stage, sample);
		return;
	}
	/* Adding can write to the output, so the records that came before must be there first. */
	call_stages_after(stage, end_batch);
	stage->context->totals.samples += aggregate_add(stage->data, sample);
}

static void flush(struct stage *stage, bool all)
{
	struct aggregate *aggregate = stage->data;

	if (!all && now_ns() < aggregate->window_end)
		return;
	aggregate_flush(aggregate);
	begin_window(stage);
}

static void make_room(struct stage *stage)
{
	aggregate_flush(stage->data);
}

const struct stage_ops aggregate_stage = {
	.is_needed = is_needed,
	.open = open_stage,
	.begin = begin,
	.take_record = take_record,
	.take_sample = take_sample,
	.flush = flush,
	.make_room = make_room,
};
