// SPDX-License-Identifier: GPL-2.0
/*
 * optrace dump samples. perf script prints a sample without a call chain on one line,
 * which tools that import its output skip. So every sample gets the form with a call
 * chain.
 */
#include <stdlib.h>

#include "tools/host/common/base/messages.h"
#include "tools/host/common/base/text.h"
#include "tools/host/common/input.h"
#include "tools/host/common/options.h"
#include "tools/host/common/output.h"
#include "tools/host/optrace/filter.h"
#include "tools/host/optrace/operands.h"
#include "tools/host/optrace/profile_io.h"
#include "tools/host/optrace/subcommands.h"
#include "tools/lib/perfdata/payload.h"

#define NANOSECONDS	1000000000

static const char *output_path;

static const struct op_option options[] = {
	{ "file", 'F', "FILE", "write to FILE", .text = &output_path },
	{}
};

static const struct op_command command = {
	.usage = "dump samples [OPTION]... [comm:PATTERN] [TID... | all]",
	.summary = "Lists samples with their callers, in the text form of perf script.",
	.options = options,
};

/* Writes @before, then @value padded to @width with @padding. printf() took most of the time. */
static inline void put_number(FILE *out, const char *before, uint64_t value, unsigned int base,
			      unsigned int width, char padding)
{
	char digits[24], *end = digits + sizeof(digits), *first = end;

	do {
		*--first = "0123456789abcdef"[value % base];
		value /= base;
	} while (value);
	while (first > end - width)
		*--first = padding;
	while (*before)
		putc_unlocked(*before++, out);
	fwrite_unlocked(first, 1, end - first, out);
}

static void print_heading(FILE *out, const struct op_record *record)
{
	const char *comm = record->thread->comm;

	if (comm && comm[0])
		op_put_text(out, comm);
	else
		fprintf(out, ":%d", (int)record->tid);
	if (record->tid > INT32_MAX)
		fprintf(out, " %5d", (int)record->tid);
	else
		put_number(out, " ", record->tid, 10, 5, ' ');
	if (record->cpu != OP_NO_CPU)
		put_number(out, " [", record->cpu, 10, 3, '0');
	put_number(out, record->cpu != OP_NO_CPU ? "] " : " ", record->time / NANOSECONDS, 10, 5, ' ');
	put_number(out, ".", record->time % NANOSECONDS / 1000, 10, 6, '0');
	put_number(out, ": ", record->sample.period, 10, 10, ' ');
	putc_unlocked(' ', out);
	op_put_text(out, record->event->name);
	fputs_unlocked(": ", out);
}

static void print_payload(FILE *out, struct op_payloads *payloads, const struct op_profile *profile,
			  const struct op_record *record)
{
	char *text = op_payload_text(payloads, &profile->recording, record);

	op_put_text(out, text);
	free(text);
}

static void print_frame(FILE *out, const struct op_frame *frame)
{
	uint64_t vaddr = frame->vaddr;

	put_number(out, "\t", frame->ip, 16, 16, ' ');
	putc_unlocked(' ', out);
	if (frame->symbol) {
		/*
		 * A caller's vaddr points into its call instruction, but perf prints
		 * the offset of the return address. Convert the sampled address again
		 * to match.
		 */
		if (frame->map)
			op_map_vaddr(frame->map, frame->ip, &vaddr);
		op_put_text(out, op_symbol_name(frame->symbol));
		put_number(out, "+0x", vaddr - frame->symbol->start, 16, 0, ' ');
		fputs_unlocked(" (", out);
	} else {
		fputs_unlocked("[unknown] (", out);
	}
	op_put_text(out, frame->image->path[0] ? frame->image->path : frame->image->name);
	fputs_unlocked(")\n", out);
}

static size_t find_tid(const struct thread_choice *choice, uint32_t tid)
{
	size_t i = 0;

	while (i < choice->tids.count && choice->tids.at[i] != tid)
		i++;
	return i;
}

int dump_samples(int argc, char **argv)
{
	int operand = op_parse_options(&command, argc, argv), status = EXIT_SUCCESS;
	struct filter filter = take_filter(&argc, argv, operand);
	struct thread_choice choice = choose_threads(argc - operand, argv + operand);
	struct op_profile *profile = op_open_profile(op_find_recording());
	bool *seen = op_alloc(choice.tids.count + 1, sizeof(*seen));
	FILE *out = op_open_output(output_path);
	struct op_payloads payloads = {};
	struct op_stack stack = {};
	struct op_record record;

	filter_begin(&filter, &profile->recording);
	profile->recording.payloads_used = true;
	while (op_next_sample(profile, &record)) {
		size_t place = find_tid(&choice, record.tid);

		seen[place] = true;
		if (!filter_takes(&filter, record.time, record.thread->comm, record.sample.count) ||
		    (choice.tids.count && place == choice.tids.count))
			continue;
		op_profile_stack(profile, &record, &stack);
		print_heading(out, &record);
		if (op_has_payload(&record))
			print_payload(out, &payloads, profile, &record);
		fputc('\n', out);
		for (size_t i = 0; i < stack.frames.count; i++)
			print_frame(out, &stack.frames.at[i]);
		fputc('\n', out);
	}
	filter_end(&filter);
	for (size_t i = 0; i < choice.tids.count; i++) {
		if (!seen[find_tid(&choice, choice.tids.at[i])]) {
			op_warn("error: thread " NO_SUCH_THREAD ": %d", (int)choice.tids.at[i]);
			status = EXIT_FAILURE;
		}
	}
	op_payloads_free(&payloads);
	free(stack.frames.at);
	free(choice.tids.at);
	free(seen);
	close_output_and_profile(profile, out);
	return status;
}
