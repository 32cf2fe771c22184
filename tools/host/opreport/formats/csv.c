// SPDX-License-Identifier: GPL-2.0
/* The CSV format. The first seven fields never change; options add others after them. */
#include <inttypes.h>

#include "tools/host/common/base/text.h"
#include "tools/host/common/shared_options.h"
#include "tools/host/opreport/formats/format.h"
#include "tools/host/opreport/model/change.h"
#include "tools/host/opreport/model/table.h"

static void print_heading(FILE *out, const struct report *report)
{
	const struct report_options *options = &report->options;

	fprintf(out, "event,samples,period,percent,app,image,symbol%s%s%s%s%s%s%s%s%s\n",
		options->separated & OP_AXIS_CPU ? ",cpu" : "",
		options->separated & OP_AXIS_TGID ? ",tgid" : "",
		options->separated & OP_AXIS_TID ? ",tid" : "",
		options->show_address ? ",vma" : "",
		options->debug_info ? ",file,line" : "",
		options->callgraph ? ",caller_image,caller" : "",
		report->compares ? ",old_samples,old_period,old_percent,period_change,percent_change,"
				   "period_within_noise,percent_within_noise" : "",
		options->inlines && !options->lines ? ",inlined" : "",
		options->children ? ",total_percent" : "");
}

static void print_name(FILE *out, const char *name)
{
	fputc(',', out);
	op_put_csv(out, name);
}

static void print_count(FILE *out, struct op_count count, double percent)
{
	fprintf(out, ",%" PRIu64 ",%" PRIu64 ",%.4f", count.samples, count.period, percent);
}

static void print_axes(FILE *out, unsigned int separated, const struct column *column)
{
	if (separated & OP_AXIS_CPU)
		fprintf(out, ",%d", (int)column->cpu);
	if (separated & OP_AXIS_TGID)
		fprintf(out, ",%d", (int)column->tgid);
	if (separated & OP_AXIS_TID)
		fprintf(out, ",%d", (int)column->tid);
}

static void print_comparison(FILE *out, const struct table *table, const struct row *row)
{
	struct change change = change_of(table->report, table->columns[0], row->counts[0]);

	print_count(out, row->counts[0][OLD], old_percent(table, row, 0));
	fprintf(out, ",%.0f,%.4f,%d,%d", change.cost, change.points, change.cost_is_noise,
		change.share_is_noise);
}

/* With a @caller, the line counts the samples in which that caller called @row. */
static void print_row(FILE *out, const struct table *table, const struct row *row,
		      const struct row *caller)
{
	const struct report_options *options = &table->report->options;
	const struct row *counted = caller ?: row;

	op_put_csv(out, table->columns[0]->event->first->name);
	print_count(out, counted->counts[0][NEW], row_percent(&table->rows, counted, 0));
	print_name(out, row->app);
	print_name(out, row->image);
	print_name(out, options->symbols ? row->symbol : "");
	print_axes(out, options->separated, table->columns[0]);
	if (options->show_address)
		fprintf(out, ",0x%" PRIx64, row->vma);
	if (options->debug_info) {
		print_name(out, row->line.file ?: "");
		fprintf(out, ",%u", row->line.line);
	}
	if (options->callgraph) {
		print_name(out, caller ? caller->image : "");
		print_name(out, caller ? caller->symbol : "");
	}
	if (table->report->compares)
		print_comparison(out, table, row);
	if (options->inlines && !options->lines)
		fprintf(out, ",%d", row->place.function->inlined);
	if (options->children)
		fprintf(out, ",%.4f", total_percent(table, row, 0));
	fputc('\n', out);
}

static void print_csv(FILE *out, const struct report *report)
{
	print_heading(out, report);
	for (size_t column = 0; column < report->columns.count; column++) {
		struct table table = table_of_column(report, column);

		for (size_t i = 0; i < table.rows.list.count; i++) {
			const struct row *row = table.rows.list.at[i];

			if (!report->options.details)
				print_row(out, &table, row, NULL);
			for (size_t j = 0; j < row->parts.list.count; j++)
				print_row(out, &table, row->parts.list.at[j], NULL);
			for (size_t j = row->callers.list.count; j--;)
				print_row(out, &table, row, row->callers.list.at[j]);
		}
		table_free(&table);
	}
}

const struct report_format csv_format = {
	.name = "csv",
	.print = print_csv,
	.ignored_options = "an",
};
