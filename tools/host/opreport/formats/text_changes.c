// SPDX-License-Identifier: GPL-2.0
/*
 * Prints the largest changes in cost and in share. They have a table of their own, since
 * scripts rely on the columns of the list of symbols.
 */
#include "tools/host/opreport/formats/text_changes.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "tools/host/common/base/string_pool.h"
#include "tools/host/common/base/text.h"
#include "tools/host/opreport/model/change.h"
#include "tools/host/opreport/model/describe.h"
#include "tools/host/opreport/model/table.h"

#define MAX_CHANGES	20

struct changed_row {
	const struct row *row;
	struct change change;
	size_t position;		/* in the list of symbols */
};

static bool is_noise(const struct change *change)
{
	return change->share_is_noise && change->cost_is_noise;
}

/* Real changes come before noise, and large ones before small. */
static int compare_changes(const void *first, const void *second)
{
	const struct changed_row *a = first, *b = second;
	double larger = fabs(b->change.cost) - fabs(a->change.cost);

	return op_compare(is_noise(&a->change), is_noise(&b->change)) ?:
	       (larger > 0) - (larger < 0) ?: op_compare(a->position, b->position);
}

static const char *growth_text(double growth, uint64_t before)
{
	return before ? op_keep(op_format("%+.1f%%", 100 * growth / (double)before)) : "new";
}

static void print_change(FILE *out, const struct change *change, struct op_count before,
			 const char *label)
{
	char cost_mark = change->cost_is_noise ? '~' : ' ';
	size_t used = fprintf(out, "%+13.0f%c %8s%c %+7.2f%c ", change->cost, cost_mark,
			      growth_text(change->cost, before.period ?: before.samples), cost_mark,
			      change->points, change->share_is_noise ? '~' : ' ');

	op_put_clipped(out, label, op_output_width(out) - op_min(used, op_output_width(out)));
	fputc('\n', out);
}

static const char *label_of_row(const struct row *row)
{
	const char *name = marked_name(row->place.function);

	if (!strcmp(row->app, row->image))
		return op_keep(op_format("%s (%s)", name, row->image));
	return op_keep(op_format("%s (%s in %s)", name, row->image, row->app));
}

static void print_total(FILE *out, const struct report *report, const struct column *column)
{
	struct change change = change_of(report, column, column->total);

	op_put_wrapped(out, op_keep(op_format(
		"Change in %s: from %" PRIu64 " to %" PRIu64 " events, %s%s. ~ marks what lies within sampling noise.",
		column_title(report, column), column->total[OLD].period, column->total[NEW].period,
		growth_text(change.cost, column->total[OLD].period ?: column->total[OLD].samples),
		change.cost_is_noise ? "~" : "")));
}

static void print_column(FILE *out, const struct report *report, size_t number)
{
	const struct column *column = report->columns.at[number];
	struct table table = table_of_column(report, number);
	size_t count = table.rows.list.count;
	struct changed_row *rows = op_alloc(count, sizeof(*rows));

	for (size_t i = 0; i < count; i++) {
		const struct row *row = table.rows.list.at[i];

		rows[i] = (struct changed_row){ row, change_of(report, column, row->counts[0]), i };
	}
	op_sort(rows, count, sizeof(*rows), compare_changes);
	print_total(out, report, column);
	fprintf(out, "%13s  %8s  %7s  %s\n", "events", "events %", "points", "symbol");
	for (size_t i = 0; i < op_min(count, MAX_CHANGES); i++)
		print_change(out, &rows[i].change, rows[i].row->counts[0][OLD],
			     label_of_row(rows[i].row));
	if (count > MAX_CHANGES)
		fprintf(out, "%zu more are in --format=csv.\n", count - MAX_CHANGES);
	free(rows);
	table_free(&table);
}

void print_changes(FILE *out, const struct report *report)
{
	for (size_t i = 0; i < report->columns.count; i++)
		print_column(out, report, i);
}
