// SPDX-License-Identifier: GPL-2.0
/* Prints the layout of LLDB's "thread trace dump info", with our additions at the end. */
#include "tools/host/optrace/info_text.h"

#include <inttypes.h>
#include <stdlib.h>

#include "tools/host/common/base/text.h"
#include "tools/host/optrace/info.h"
#include "tools/host/optrace/operands.h"

static void print_count(FILE *out, const char *label, uint64_t count)
{
	fprintf(out, "    %s: %" PRIu64 "\n", label, count);
}

static void print_kinds(FILE *out, const char *label, const struct kinds *kinds)
{
	print_count(out, label, kinds->total);
	for (size_t i = 0; i < kinds->list.count; i++) {
		fputs("  ", out);
		print_count(out, kinds->list.at[i].name, kinds->list.at[i].count);
	}
}

static void print_strings(FILE *out, const char *label, struct string_set set)
{
	for (size_t i = 0; i < set.list.count; i++) {
		fprintf(out, "    %s: ", label);
		op_put_text(out, set.list.at[i]);
		fputc('\n', out);
	}
	free(set.list.at);
}

static void print_memory(FILE *out, const struct thread_info *thread)
{
	fputs("\n  Memory usage:\n", out);
	if (thread->thread && thread->thread->trace.file.path)
		fprintf(out, "    Raw trace size: %zu KiB\n", thread->thread->trace.file.size / 1024);
	fprintf(out, "    Total approximate memory usage (excluding raw trace): %.2f KiB\n",
		(double)thread->bytes / 1024);
	if (items_of(thread))
		fprintf(out, "    Average memory usage per item (excluding raw trace): %.2f bytes\n",
			(double)thread->bytes / (double)items_of(thread));
}

static void print_timing(FILE *out, const struct info *info, const struct thread_info *thread)
{
	const struct op_pt_bundle *bundle = info->profile->bundle;

	if (bundle)
		fprintf(out, "\n  Timing for this thread:\n    " DECODING_TASK ": %.2fs\n",
			thread->seconds);
	if (!bundle || bundle->per_cpu)
		fprintf(out, "\n  Timing for global tasks:\n    %s: %.2fs\n",
			bundle ? CORRELATION_TASK : READING_TASK,
			bundle ? bundle->correlation_seconds : info->seconds);
}

static void print_correlation(FILE *out, const struct op_pt_bundle *bundle,
			      const struct thread_info *thread)
{
	fputs("\n  Multi-cpu decoding:\n", out);
	print_count(out, "Total number of continuous executions found", bundle->executions);
	print_count(out, "Number of continuous executions for this thread",
		    thread->thread->executions.count);
	print_count(out, "Total number of PSB blocks found", bundle->blocks);
	print_count(out, "Number of PSB blocks for this thread", thread->decoding.blocks);
	print_count(out, "Total number of unattributed PSB blocks found",
		    bundle->unattributed_blocks);
}

static void print_executions(FILE *out, const struct op_pt_thread *thread)
{
	if (thread->executions.count)
		fputs("\n  Continuous executions:\n", out);
	for (size_t i = 0; i < thread->executions.count; i++) {
		const struct op_pt_execution *execution = thread->executions.at[i];

		fprintf(out, "    CPU %u, TSC ", execution->cpu->id);
		fprintf(out, execution->has_start ? "%" PRIu64 : "?", execution->start);
		fprintf(out, execution->has_end ? " to %" PRIu64 : " to ?", execution->end);
		fprintf(out, ", PSB blocks: %zu\n", execution->blocks.count);
	}
}

static void print_sampling(FILE *out, const struct info *info, const struct thread_info *thread)
{
	const struct op_recording *recording = &info->profile->recording;

	fputs("\n  Samples of this thread:\n    Name: ", out);
	op_put_text(out, thread->name ?: "[unknown]");
	fprintf(out, ", pid = %d\n", (int)thread->pid);
	print_count(out, "Samples", thread->counts.samples);
	print_count(out, "Unresolved samples", thread->counts.unresolved);

	fputs("\n  Whole recording:\n", out);
	print_strings(out, "Back end", notes_of(info, OP_NOTE_BACKEND));
	print_strings(out, "Substitution", notes_of(info, OP_NOTE_SUBSTITUTION));
	print_count(out, "Samples", info->counts.samples);
	for (size_t i = 0; info->verbose && i < recording->columns.count; i++) {
		fputs("      ", out);
		op_put_text(out, recording->columns.at[i]->event->name);
		fprintf(out, ": %" PRIu64 "\n", recording->columns.at[i]->samples);
	}
	print_count(out, "Lost samples", info->counts.lost_samples);
	print_count(out, "Lost records", info->counts.lost_records);
	fprintf(out, "    Lost share: %.2f%%\n", 100 * lost_share(info));
	fprintf(out, "    Unresolved share: %.2f%%\n", 100 * unresolved_share(info));
	print_strings(out, "Mismatched binary", images_in_state(info, OP_IMAGE_MISMATCHED));
	if (recording->truncated)
		fputs("    The recording is truncated.\n", out);
}

void print_info_text(FILE *out, const struct info *info, const struct thread_info *thread)
{
	const struct op_pt_bundle *bundle = info->profile->bundle;

	fprintf(out, "\nthread #%zu: tid = %d%s\n", thread->number, (int)thread->tid,
		thread->traced ? "" : ", " NO_SUCH_THREAD);
	if (!thread->traced)
		return;
	fprintf(out, "\n  Trace technology: %s\n", technology_of(info));
	fprintf(out, "\n  Total number of trace items: %" PRIu64 "\n", items_of(thread));
	print_memory(out, thread);
	print_timing(out, info, thread);
	fputs("\n  Events:\n", out);
	print_kinds(out, "Number of individual events", &thread->events);
	if (bundle && bundle->per_cpu)
		print_correlation(out, bundle, thread);
	fputs("\n  Errors:\n", out);
	if (bundle)
		print_count(out, "Number of TSC decoding errors", thread->decoding.tsc_errors);
	print_kinds(out, "Number of error items", &thread->errors);
	if (!bundle)
		print_sampling(out, info, thread);
	else if (info->verbose)
		print_executions(out, thread->thread);
}
