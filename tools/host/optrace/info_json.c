// SPDX-License-Identifier: GPL-2.0
/*
 * Prints the keys, types and nesting of LLDB's "thread trace dump info --json". A
 * bundle gets exactly LLDB's keys; a recording gets further keys after them.
 */
#include "tools/host/optrace/info_json.h"

#include <stdlib.h>

#include "tools/common/json.h"
#include "tools/host/optrace/info.h"
#include "tools/host/optrace/operands.h"

static void print_kinds(struct json *json, const char *key, const char *total_key,
			const char *list_key, const struct kinds *kinds)
{
	json_open(json, key, '{');
	json_uint(json, total_key, kinds->total);
	json_open(json, list_key, '{');
	for (size_t i = 0; i < kinds->list.count; i++)
		json_uint(json, kinds->list.at[i].name, kinds->list.at[i].count);
	json_close(json, '}');
	json_close(json, '}');
}

/* If @task is NULL, the object is empty. */
static void print_timing(struct json *json, const char *task, double seconds)
{
	json_open(json, "timingInSeconds", '{');
	if (task)
		json_printf(json, task, "%.6f", seconds);
	json_close(json, '}');
}

static void print_memory(struct json *json, const struct thread_info *thread)
{
	json_open(json, "memoryUsage", '{');
	json_printf(json, "totalInBytes", "\"%zu\"", thread->bytes);
	if (items_of(thread))
		json_printf(json, "avgPerItemInBytes", "%.12g",
			    (double)thread->bytes / (double)items_of(thread));
	else
		json_null(json, "avgPerItemInBytes");
	json_close(json, '}');
}

static void print_counts(struct json *json, const struct sample_counts *counts)
{
	json_uint(json, "samples", counts->samples);
	json_uint(json, "unresolvedSamples", counts->unresolved);
	json_uint(json, "lostSamples", counts->lost_samples);
	json_uint(json, "lostRecords", counts->lost_records);
}

static void print_strings(struct json *json, const char *key, struct string_set set)
{
	json_open(json, key, '[');
	for (size_t i = 0; i < set.list.count; i++)
		json_string(json, NULL, set.list.at[i]);
	json_close(json, ']');
	free(set.list.at);
}

static void print_thread(struct json *json, const struct info *info,
			 const struct thread_info *thread)
{
	const struct op_pt_bundle *bundle = info->profile->bundle;

	json_open(json, "threadStats", '{');
	json_int(json, "tid", (int)thread->tid);
	json_uint(json, "traceItemsCount", items_of(thread));
	print_memory(json, thread);
	print_timing(json, bundle ? DECODING_TASK : NULL, thread->seconds);
	print_kinds(json, "events", "totalCount", "individualCounts", &thread->events);
	if (bundle && bundle->per_cpu) {
		json_uint(json, "continuousExecutions", thread->thread->executions.count);
		json_uint(json, "PSBBlocks", thread->decoding.blocks);
	}
	print_kinds(json, "errorItems", "total", "individualErrors", &thread->errors);
	if (!bundle) {
		json_int(json, "pid", (int)thread->pid);
		json_string(json, "name", thread->name);
		print_counts(json, &thread->counts);
	}
	json_close(json, '}');
}

static void print_bundle(struct json *json, const struct op_pt_bundle *bundle)
{
	print_timing(json, bundle->per_cpu ? CORRELATION_TASK : NULL, bundle->correlation_seconds);
	if (!bundle->per_cpu)
		return;
	json_uint(json, "totalUnattributedPSBBlocks", bundle->unattributed_blocks);
	/* LLDB has always written both spellings, and scripts may read either. */
	json_uint(json, "totalCountinuosExecutions", bundle->executions);
	json_uint(json, "totalPSBBlocks", bundle->blocks);
	json_uint(json, "totalContinuousExecutions", bundle->executions);
}

static void print_recording(struct json *json, const struct info *info)
{
	const struct op_recording *recording = &info->profile->recording;

	print_timing(json, READING_TASK, info->seconds);
	json_string(json, "backend", op_recording_note(recording, OP_NOTE_BACKEND));
	print_strings(json, "substitutions", notes_of(info, OP_NOTE_SUBSTITUTION));
	print_strings(json, "warnings", notes_of(info, OP_NOTE_WARNING));
	print_counts(json, &info->counts);
	json_printf(json, "lostShare", "%.12g", lost_share(info));
	json_printf(json, "lostRecordsShare", "%.12g", lost_records_share(info));
	json_printf(json, "unresolvedShare", "%.12g", unresolved_share(info));
	json_uint(json, "throttles", recording->throttles);
	json_bool(json, "truncated", recording->truncated);
	print_strings(json, "mismatchedBinaries", images_in_state(info, OP_IMAGE_MISMATCHED));
	if (!info->verbose)
		return;
	print_strings(json, "missingBinaries", images_in_state(info, OP_IMAGE_MISSING));
	print_strings(json, "unverifiedBinaries", images_in_state(info, OP_IMAGE_UNVERIFIED));
}

void print_info_json(struct json *json, const struct info *info, const struct thread_info *thread)
{
	json_open(json, NULL, '{');
	if (!thread->traced) {
		json_int(json, "tid", (int)thread->tid);
		json_string(json, "error", "thread " NO_SUCH_THREAD);
		json_close(json, '}');
		return;
	}
	json_string(json, "traceTechnology", technology_of(info));
	print_thread(json, info, thread);
	json_open(json, "globalStats", '{');
	if (info->profile->bundle)
		print_bundle(json, info->profile->bundle);
	else
		print_recording(json, info);
	json_close(json, '}');
	json_close(json, '}');
}
