// SPDX-License-Identifier: GPL-2.0
/* Reads a recording or decodes a bundle, and counts each thread's items. */
#include "tools/host/optrace/survey.h"

#include <malloc.h>
#include <stdlib.h>

#include "tools/host/common/base/messages.h"
#include "tools/host/optrace/info.h"
#include "tools/lib/base/stopwatch.h"

static struct thread_info *thread_of(struct info *info, const struct op_record *record)
{
	struct thread_info *thread = info_thread(info, record->thread ? record->tid : OP_NO_TASK);

	if (record->thread) {
		thread->pid = record->pid;
		thread->name = record->thread->comm ?: thread->name;
	}
	return thread;
}

static void add_sample(struct info *info, const struct op_record *record, struct op_stack *stack)
{
	struct thread_info *thread = thread_of(info, record);

	if (record->cpu != thread->cpu && record->cpu != OP_NO_CPU) {
		count_item(&thread->events, OP_PT_CPU_CHANGED);
		thread->cpu = record->cpu;
	}
	op_profile_stack(info->profile, record, stack);
	thread->counts.samples += record->sample.count;
	if (!stack->frames.at[0].symbol)
		thread->counts.unresolved += record->sample.count;
	if (stack->cut)
		count_item(&thread->errors, "unwinding failed");
}

static void add_loss(struct info *info, const struct op_record *record)
{
	struct thread_info *thread = thread_of(info, record);
	bool of_samples = record->type == PERF_RECORD_LOST_SAMPLES;
	uint64_t *lost = of_samples ? &thread->counts.lost_samples : &thread->counts.lost_records;

	count_item(&thread->errors, of_samples ? "samples lost" : "records lost");
	*lost = op_add_capped(*lost, record->lost);
}

static void add_side_band(struct info *info, const struct op_record *record)
{
	struct thread_info *known;

	info->other_records++;
	switch (record->type) {
	case PERF_RECORD_MMAP:
	case PERF_RECORD_MMAP2:
		count_item(&thread_of(info, record)->events, "mapping added");
		break;
	case PERF_RECORD_THROTTLE:
		count_item(&thread_of(info, record)->events, "sampling throttled");
		break;
	case PERF_RECORD_UNTHROTTLE:
		count_item(&thread_of(info, record)->events, "sampling unthrottled");
		break;
	case PERF_RECORD_COMM:
		known = op_hash_get(&info->by_tid, record->tid);
		if (known && record->thread)
			known->name = record->thread->comm;
		break;
	}
}

static void add_up(struct info *info)
{
	for (size_t i = 0; i < info->threads.count; i++) {
		struct thread_info *thread = info->threads.at[i];

		info->counts.samples += thread->counts.samples;
		info->counts.unresolved += thread->counts.unresolved;
		info->counts.lost_samples =
			op_add_capped(info->counts.lost_samples, thread->counts.lost_samples);
		info->counts.lost_records =
			op_add_capped(info->counts.lost_records, thread->counts.lost_records);
		thread->bytes = malloc_usable_size(thread) +
				malloc_usable_size(thread->events.list.at) +
				malloc_usable_size(thread->errors.list.at);
	}
}

/* A loss may have hit any thread, so comm: does not filter losses. */
static bool passes(struct filter *filter, const struct op_record *record, bool is_loss)
{
	const char *name = record->thread ? record->thread->comm : NULL;

	if (record->type == PERF_RECORD_SAMPLE)
		return filter_takes(filter, record->time, name, record->sample.count);
	return op_times_in_span(&filter->times, record->time) &&
	       (is_loss || op_spec_takes_name(&filter->spec, name));
}

void survey_recording(struct info *info, struct filter *filter)
{
	double start = op_seconds();
	struct op_stack stack = {};
	struct op_record record;
	int result;

	while ((result = op_profile_next(info->profile, &record)) > 0) {
		bool is_loss = record.type == PERF_RECORD_LOST ||
			       record.type == PERF_RECORD_LOST_SAMPLES;

		if (!passes(filter, &record, is_loss))
			continue;
		if (record.type == PERF_RECORD_SAMPLE)
			add_sample(info, &record, &stack);
		else if (is_loss)
			add_loss(info, &record);
		else
			add_side_band(info, &record);
	}
	if (result < 0)
		op_die("%s", info->profile->error.text);
	free(stack.frames.at);
	/* The recording's totals are printed as part of a thread, so there must be at least one. */
	if (!info->threads.count)
		info_thread(info, OP_NO_TASK);
	add_up(info);
	if (!filter->seen)
		op_warn("warning: the recording holds no samples");
	info->seconds = op_seconds() - start;
}

void survey_bundle(struct info *info)
{
	const struct op_pt_bundle *bundle = info->profile->bundle;

	for (size_t i = 0; i < bundle->threads.count; i++) {
		struct thread_info *thread = info_thread(info, bundle->threads.at[i]->tid);

		thread->thread = bundle->threads.at[i];
		thread->pid = thread->thread->process->pid;
		thread->traced = op_pt_is_traced(bundle, thread->thread);
	}
}

void survey_thread(const struct bundle_span *span, struct thread_info *thread)
{
	double start = op_seconds();
	struct op_pt_decoder *decoder = op_pt_decoder_open(span->bundle, thread->thread);
	struct op_pt_item item;

	while (next_in_span(span, decoder, &item)) {
		if (item.kind == OP_PT_INSTRUCTION)
			thread->instructions++;
		else
			count_item(item.kind == OP_PT_EVENT ? &thread->events : &thread->errors,
				   item.text);
	}
	thread->decoding = op_pt_decoder_stats(decoder);
	thread->bytes = thread->decoding.peak_bytes;
	thread->seconds = op_seconds() - start;
	op_pt_decoder_close(decoder);
}
