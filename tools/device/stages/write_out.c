// SPDX-License-Identifier: GPL-2.0
/*
 * The last stage: writes records to the output. The module's records stay in the read buffer,
 * and a batch of them is written with one call. A dropped or shortened record leaves a gap: a
 * few records after it are moved to close it, and many begin a new batch.
 */
#include "tools/common/record_walk.h"
#include "tools/device/stages/stage.h"

/* Moving this many bytes costs more than another write. */
#define LONGEST_MOVE	8192

/* The records in the read buffer that wait to be written. */
static char *batch;
static size_t batch_size;

static void write_records(struct stage_context *context, const char *records, size_t size)
{
	struct perf_event_header *record;
	struct record_walk unwritten;
	size_t written;

	if (!output_has_room(context->output, size))
		call_stages_after(context->source, make_room);
	written = output_records(context->output, records, size);
	/* Samples were counted on arrival. Take back those that the output had no space for. */
	unwritten = record_walk_over(records + written, size - written);
	while (record_walk_next(&unwritten, &record) == WALK_RECORD)
		context->totals.samples -= record->type == PERF_RECORD_SAMPLE;
}

static void end_batch(struct stage *stage)
{
	if (batch_size)
		write_records(stage->context, batch, batch_size);
	batch_size = 0;
}

static void take(struct stage *stage, void *records, size_t size, unsigned int sample_count)
{
	struct stage_context *context = stage->context;

	context->totals.samples += sample_count;
	/* A record that a stage made lies elsewhere. Write it now, after those before it. */
	if ((uintptr_t)records - (uintptr_t)context->read_buffer >= context->read_buffer_size) {
		end_batch(stage);
		write_records(context, records, size);
		return;
	}
	if (size >= LONGEST_MOVE && batch + batch_size != records)
		end_batch(stage);
	if (!batch_size)
		batch = records;
	else if (batch + batch_size != records)
		memmove(batch + batch_size, records, size);
	batch_size += size;
}

static void take_record(struct stage *stage, struct perf_event_header *record)
{
	take(stage, record, record->size, 0);
}

static void take_sample(struct stage *stage, struct op_sample_record *sample)
{
	take(stage, sample, sample->header.size, 1);
}

const struct stage_ops write_out_stage = {
	.take_record = take_record,
	.take_sample = take_sample,
	.take_samples = take,
	.end_batch = end_batch,
};
