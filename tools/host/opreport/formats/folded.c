// SPDX-License-Identifier: GPL-2.0
/* The folded format, for flame-graph tools: one line a stack, "app;outermost;...;leaf samples". */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "tools/host/common/base/messages.h"
#include "tools/host/common/base/string_pool.h"
#include "tools/host/common/base/text_buffer.h"
#include "tools/host/common/shared_options.h"
#include "tools/host/opreport/formats/format.h"
#include "tools/host/opreport/model/describe.h"
#include "tools/host/opreport/model/report.h"
#include "tools/lib/perfdata/event.h"

/* The share of the graph, in percent, that may be misplaced without a warning. */
#define MAX_MISPLACED	0.1

/* The format has no escapes, so a semicolon in a name becomes a colon. */
static const char *folded_name(const char *name)
{
	char *text = op_printable(name);

	for (char *at = text; (at = strchr(at, ';'));)
		*at = ':';
	return op_keep(text);
}

/* Different functions can have the same name. Join them, so that no line is printed twice. */
static struct op_tally join_by_name(const struct op_tally *tree, const char *const *names)
{
	struct op_tally joined = OP_TALLY(uint64_t[2]);
	uint64_t *numbers = op_alloc(tree->count + 1, sizeof(*numbers));

	for (size_t i = 0; i < tree->count; i++) {
		const struct node *node = op_tally_key(tree, i);
		uint64_t key[] = { numbers[node->parent], (uintptr_t)names[node->function->index] };

		numbers[i + 1] = op_tally_add(&joined, key, op_tally_row(tree, i)->count) + 1;
	}
	free(numbers);
	return joined;
}

/* The number of samples of a wait says nothing of its length. */
static bool weighs_by_period(const struct report *report)
{
	return report->options.weight_given ? report->options.weigh_by_period :
					      op_event_is_wait(report->events.at[0]->first);
}

static void print_column(FILE *out, const struct report *report, const struct column *column,
			 const char *const *names)
{
	struct op_tally tree = join_by_name(&column->tree, names);
	const char *part = column_part(report, column);

	OP_VEC(const char *) path = {};

	for (size_t i = 0; i < tree.count; i++) {
		struct op_count count = op_tally_row(&tree, i)->count;

		if (!count.samples ||
		    op_percent(count, report_total(report, column, NEW)) < op_shared.threshold)
			continue;
		for (uint64_t node = i + 1; node; node = op_tally_row(&tree, node - 1)->key[0])
			op_push(&path) = (const char *)(uintptr_t)op_tally_row(&tree, node - 1)->key[1];
		if (*part)
			op_push(&path) = part;
		while (path.count) {
			fputs_unlocked(path.at[--path.count], out);
			fputc_unlocked(path.count ? ';' : ' ', out);
		}
		fprintf(out, "%" PRIu64 "\n",
			weighs_by_period(report) ? count.period : count.samples);
	}
	free(path.at);
	op_tally_free(&tree);
}

/* Returns the percentage of a flame graph that would move if periods took the place of samples. */
static double misplaced_percent(const struct column *column)
{
	struct op_count whole = column->total[NEW];
	double sum = 0;

	for (size_t i = 0; i < column->tree.count; i++) {
		struct op_count count = op_tally_row(&column->tree, i)->count;

		sum += fabs(op_percent(count, whole) -
			    op_percent((struct op_count){ count.samples },
				       (struct op_count){ whole.samples }));
	}
	return sum / 2;
}

static void print_folded(FILE *out, const struct report *report)
{
	const char **names = op_alloc(report->functions.all.count, sizeof(*names));
	double misplaced = 0;

	for (size_t i = 0; i < report->functions.all.count; i++)
		names[i] = folded_name(short_frame_name(report->functions.all.at[i]));
	for (size_t i = 0; i < report->columns.count; i++) {
		if (report->columns.at[i]->event->index)
			continue;
		print_column(out, report, report->columns.at[i], names);
		misplaced = fmax(misplaced, misplaced_percent(report->columns.at[i]));
	}
	free(names);
	if (misplaced > MAX_MISPLACED && !report->options.weight_given && !weighs_by_period(report))
		op_warn("warning: folded stacks count samples, but their periods differ, which misplaces %.1f%% of the cost; use --weight=period",
			misplaced);
	if (report->events.count > 1)
		op_warn("warning: folded stacks hold one event, here %s; choose another as in event:%s",
			report->events.at[0]->first->name, report->events.at[1]->first->name);
}

const struct report_format folded_format = {
	.name = "folded",
	.print = print_folded,
	.ignored_options = "adgnrsw",
	.needs_stacks = true,
};
