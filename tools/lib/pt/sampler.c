// SPDX-License-Identifier: GPL-2.0
/* Decodes each thread in turn, and makes a sample record of every instruction. */
#include "tools/lib/pt/sampler.h"

#include <inttypes.h>
#include <stdlib.h>

#include "tools/lib/perfdata/event.h"
#include "tools/lib/pt/decode.h"

struct op_pt_sampler {
	const struct op_pt_bundle *bundle;
	struct op_event *event;
	const struct op_pt_thread *thread;
	size_t next_thread;
	struct op_pt_decoder *decoder;
	uint64_t errors;
};

/* The time of a thread's first instruction that has one, or 0. */
static uint64_t first_time(const struct op_pt_bundle *bundle, const struct op_pt_thread *thread)
{
	struct op_pt_decoder *decoder = op_pt_decoder_open(bundle, thread);
	struct op_pt_item item;
	uint64_t time = 0;

	while (!time && op_pt_next(decoder, &item)) {
		if (item.kind == OP_PT_INSTRUCTION)
			time = op_pt_nanoseconds(&bundle->clock, item.tsc);
	}
	op_pt_decoder_close(decoder);
	return time;
}

static uint64_t earliest_time(const struct op_pt_bundle *bundle)
{
	uint64_t earliest = 0;

	for (size_t i = 0; bundle->clock.multiplier && i < bundle->threads.count; i++) {
		uint64_t time = first_time(bundle, bundle->threads.at[i]);

		if (time && (!earliest || time < earliest))
			earliest = time;
	}
	return earliest;
}

struct op_pt_sampler *op_pt_sampler_open(const struct op_pt_bundle *bundle)
{
	struct op_pt_sampler *sampler = op_alloc(1, sizeof(*sampler));
	struct perf_event_attr attr = {
		.type = PERF_TYPE_HARDWARE,
		.config = PERF_COUNT_HW_INSTRUCTIONS,
		.sample_period = 1,
		.sample_type = OP_SAMPLE_TYPE,
	};

	sampler->bundle = bundle;
	bundle->recording->earliest_time = earliest_time(bundle);
	sampler->event = op_event_add(bundle->recording, op_cursor(&attr, sizeof(attr), false));
	op_event_settle(bundle->recording, sampler->event);
	op_notify(bundle->recording, OP_NOTICE_RUN,
		  "Each sample is one instruction of an Intel PT trace.");
	return sampler;
}

static void finish(const struct op_pt_sampler *sampler)
{
	const struct op_pt_bundle *bundle = sampler->bundle;

	if (sampler->errors)
		op_notify(bundle->recording, OP_NOTICE_RUN,
			  "Trace errors: %" PRIu64 ". Instructions may be missing at each; see optrace dump info.",
			  sampler->errors);
	if (bundle->unattributed_blocks)
		op_notify(bundle->recording, OP_NOTICE_RUN,
			  "Unattributed PSB blocks: %" PRIu64 ". They belong to no thread, and are not counted.",
			  bundle->unattributed_blocks);
}

static bool next_item(struct op_pt_sampler *sampler, struct op_pt_item *item)
{
	const struct op_pt_bundle *bundle = sampler->bundle;

	while (!sampler->decoder || !op_pt_next(sampler->decoder, item)) {
		if (sampler->next_thread == bundle->threads.count)
			return false;
		op_pt_decoder_close(sampler->decoder);
		sampler->thread = bundle->threads.at[sampler->next_thread++];
		sampler->decoder = op_pt_decoder_open(bundle, sampler->thread);
	}
	return true;
}

int op_pt_sampler_next(struct op_pt_sampler *sampler, struct op_record *record)
{
	struct op_pt_item item;

	do {
		if (!next_item(sampler, &item)) {
			finish(sampler);
			return 0;
		}
		sampler->errors += item.kind == OP_PT_ERROR;
	} while (item.kind != OP_PT_INSTRUCTION);

	*record = (struct op_record){
		.type = PERF_RECORD_SAMPLE,
		.misc = PERF_RECORD_MISC_USER,
		.event = sampler->event,
		.time = op_pt_nanoseconds(&sampler->bundle->clock, item.tsc),
		.pid = sampler->thread->process->pid,
		.tid = sampler->thread->tid,
		.cpu = item.cpu,
		.sample = { .ip = item.ip, .period = 1, .count = 1 },
	};
	return 1;
}

void op_pt_sampler_close(struct op_pt_sampler *sampler)
{
	if (sampler)
		op_pt_decoder_close(sampler->decoder);
	free(sampler);
}
