// SPDX-License-Identifier: GPL-2.0
/*
 * Stage: for --compress, collects the kernel's records and writes them as perf's COMPRESSED
 * records. It writes all other records too, to keep their order, and passes nothing on.
 */
#include <string.h>

#include "tools/device/os/clock.h"
#include "tools/device/stages/stage.h"

/* A frame repeats nothing from earlier ones, so a full one compresses best. Wait this long. */
#define HOLD_NS		(5 * NS_PER_SECOND)

static __u64 held[ZSTD_FRAME_MAX_INPUT / sizeof(__u64)];
static size_t held_size;
static uint64_t due;
static unsigned int rounds;	/* that the module ended since we last ended one */

static void write_held(struct output *output)
{
	output_compressed(output, held, held_size);
	output_end_late_round(output, &rounds);
	held_size = 0;
	due = now_ns() + HOLD_NS;
}

/* Returns false if the recording has ended. */
static bool hold(struct output *output, const struct perf_event_header *record)
{
	/* Space is reserved uncompressed, so near the size limit writing can free some. */
	if (held_size + record->size > sizeof(held) || !output_has_room(output, record->size))
		write_held(output);
	if (!output_reserve(output, record->size))
		return false;
	memcpy((char *)held + held_size, record, record->size);
	held_size += record->size;
	return true;
}

/* --aggregate compresses its merged samples itself. */
static bool is_needed(const struct stage_context *context)
{
	return context->settings->compress && !context->settings->aggregate;
}

static int open_stage(struct stage *stage)
{
	stage_want_samples(stage);
	return 0;
}

static void begin(struct stage *stage)
{
	union record_buffer record;

	held_size = 0;
	make_compression(&record, ZSTD_FRAME_MAX_INPUT);
	output_record(stage->context->output, &record);
}

static void take_record(struct stage *stage, struct perf_event_header *record)
{
	struct output *output = stage->context->output;

	if (record->type == OP_RECORD_FINISHED_ROUND) {
		rounds++;
	} else if (record->type < OP_RECORD_ATTR) {
		hold(output, record);
	} else {
		write_held(output);
		output_records(output, record, record->size);
	}
}

static void take_sample(struct stage *stage, struct op_sample_record *sample)
{
	stage->context->totals.samples += hold(stage->context->output, &sample->header);
}

static void flush(struct stage *stage, bool all)
{
	if (all || now_ns() >= due)
		write_held(stage->context->output);
}

const struct stage_ops compress_stage = {
	.is_needed = is_needed,
	.open = open_stage,
	.begin = begin,
	.take_record = take_record,
	.take_sample = take_sample,
	.flush = flush,
};
