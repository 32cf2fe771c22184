// SPDX-License-Identifier: GPL-2.0
/* Builds column titles and the header. */
#include "tools/host/opreport/model/describe.h"

#include <inttypes.h>

#include "tools/host/common/base/string_pool.h"
#include "tools/host/common/base/text_buffer.h"
#include "tools/host/common/shared_options.h"
#include "tools/host/opreport/model/report.h"

static const char *add_part(const char *text, const char *tag, uint32_t number)
{
	if (number == UINT32_MAX)
		return op_keep(op_format("%s %s:unknown", text, tag));
	return op_keep(op_format("%s %s:%u", text, tag, number));
}

const char *column_part(const struct report *report, const struct column *column)
{
	unsigned int separated = report->options.separated;
	const char *text = "";

	if (separated & OP_AXIS_CPU)
		text = add_part(text, "cpu", column->cpu);
	if (separated & OP_AXIS_TID)
		text = add_part(text, "tid", column->tid);
	else if (separated & OP_AXIS_TGID)
		text = add_part(text, "tgid", column->tgid);
	return *text ? text + 1 : text;
}

const char *column_title(const struct report *report, const struct column *column)
{
	const char *event = column->event->first->name, *part = column_part(report, column);

	if (report->options.separated & OP_AXIS_TGID && column->task_name)
		return op_keep(op_format("%s %s (%s)", event, part, column->task_name));
	return *part ? op_keep(op_format("%s %s", event, part)) : event;
}

const char *describe_stacks(const struct report *report)
{
	uint64_t whole = report->stacks - report->cut_stacks, hundredths;

	if (!report->deep_stacks && !report->cut_stacks)
		return NULL;
	if (!report->cut_stacks && !report->cuts_marked)
		return "Whole call stacks: unknown, as the recorder does not mark those that it cut.";
	/* Round down, so that 100.00% appears only if no stack was cut. */
	hundredths = (uint64_t)(10000.0 * (double)whole / (double)report->stacks);
	return op_keep(op_format("Whole call stacks: %" PRIu64 ".%02" PRIu64 "%% (%" PRIu64
				 " of %" PRIu64 "). %s", hundredths / 100, hundredths % 100, whole,
				 report->stacks,
				 report->cut_stacks ? "The others start at [cut]." :
						      "None is known to be cut."));
}

char *report_header(const struct report *report)
{
	struct op_text_buffer header;
	FILE *out = op_begin_text(&header);
	const char *stacks = describe_stacks(report);

	if (report->compares) {
		fputs("Old profile:\n", out);
		op_print_headers(out, &report->selections[OLD]);
		fputs("New profile:\n", out);
	}
	op_print_headers(out, &report->selections[NEW]);
	if (stacks)
		fprintf(out, "%s\n", stacks);
	return op_end_text(&header);
}
