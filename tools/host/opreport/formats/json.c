// SPDX-License-Identifier: GPL-2.0
/* The JSON format. It is streamed, so a large report takes no more memory than it does as text. */
#include <inttypes.h>

#include "tools/common/json.h"
#include "tools/host/common/shared_options.h"
#include "tools/host/opreport/formats/format.h"
#include "tools/host/opreport/model/change.h"
#include "tools/host/opreport/model/table.h"

#define JSON_VERSION	1

static void print_recording(struct json *json, const struct op_recording *recording)
{
	json_break_line(json, 2);
	json_open(json, NULL, '{');
	json_string(json, "path", recording->name);
	json_string(json, "cpu_type", op_recording_note(recording, OP_NOTE_CPU_TYPE));
	json_string(json, "backend", op_recording_note(recording, OP_NOTE_BACKEND));
	json_string(json, "arch", recording->arch);
	json_string(json, "os_release", recording->os_release);
	json_string(json, "hostname", recording->hostname);
	json_string(json, "command_line", recording->command_line);
	json_uint(json, "lost_samples", recording->lost_samples);
	json_uint(json, "lost_records", recording->lost_records);
	json_uint(json, "throttles", recording->throttles);
	json_bool(json, "truncated", recording->truncated);
	json_open(json, "notices", '[');
	for (size_t i = 0; i < recording->notices.count; i++)
		json_string(json, NULL, recording->notices.at[i].text);
	json_close(json, ']');
	json_close(json, '}');
}

static void print_recordings(struct json *json, const char *key,
			     const struct op_selection *selection)
{
	json_break_line(json, 1);
	json_open(json, key, '[');
	for (size_t i = 0; i < selection->profiles.count; i++)
		print_recording(json, &selection->profiles.at[i]->recording);
	json_close(json, ']');
}

static void print_count(struct json *json, struct op_count count)
{
	json_uint(json, "samples", count.samples);
	json_uint(json, "period", count.period);
}

static void print_comparison(struct json *json, const struct table *table, const struct row *row)
{
	struct change change = change_of(table->report, table->columns[0], row->counts[0]);

	json_uint(json, "old_samples", row->counts[0][OLD].samples);
	json_uint(json, "old_period", row->counts[0][OLD].period);
	json_printf(json, "old_percent", "%.4f", old_percent(table, row, 0));
	json_printf(json, "period_change", "%.0f", change.cost);
	json_printf(json, "percent_change", "%.4f", change.points);
	json_bool(json, "period_within_noise", change.cost_is_noise);
	json_bool(json, "percent_within_noise", change.share_is_noise);
}

/* Leaves the row's object open, so that the caller can add its groups of rows. */
static void begin_row(struct json *json, const struct table *table, const struct rows *rows,
		      const struct row *row)
{
	const struct report_options *options = &table->report->options;

	json_break_line(json, rows == &table->rows ? 3 : 5);
	json_open(json, NULL, '{');
	print_count(json, row->counts[0][NEW]);
	json_printf(json, "percent", "%.4f", row_percent(rows, row, 0));
	json_string(json, "app", row->app);
	json_string(json, "image", row->image);
	if (options->symbols)
		json_string(json, "symbol", row->symbol);
	/* The address is a string, because many readers lose the low bits of a 64-bit number. */
	if (options->show_address)
		json_printf(json, "vma", "\"0x%" PRIx64 "\"", row->vma);
	if (options->debug_info) {
		json_string(json, "file", row->line.file);
		json_uint(json, "line", row->line.line);
	}
	if (row->is_self)
		json_bool(json, "self", true);
	if (options->inlines && !options->lines)
		json_bool(json, "inlined", row->place.function->inlined);
	if (options->children) {
		json_uint(json, "total_samples", row->with_callees[0].samples);
		json_uint(json, "total_period", row->with_callees[0].period);
		json_printf(json, "total_percent", "%.4f", total_percent(table, row, 0));
	}
	if (table->report->compares)
		print_comparison(json, table, row);
}

static void print_group(struct json *json, const struct table *table, const char *key,
			const struct rows *rows)
{
	json_open(json, key, '[');
	for (size_t i = 0; i < rows->list.count; i++) {
		begin_row(json, table, rows, rows->list.at[i]);
		json_close(json, '}');
	}
	json_close(json, ']');
}

static void print_rows(struct json *json, const struct table *table)
{
	json_open(json, "rows", '[');
	for (size_t i = 0; i < table->rows.list.count; i++) {
		const struct row *row = table->rows.list.at[i];

		begin_row(json, table, &table->rows, row);
		if (table->report->options.details)
			print_group(json, table, "details", &row->parts);
		if (table->report->options.callgraph) {
			print_group(json, table, "callers", &row->callers);
			print_group(json, table, "callees", &row->callees);
		}
		json_close(json, '}');
	}
	json_close(json, ']');
}

static void print_column(struct json *json, const struct report *report, size_t number)
{
	const struct column *column = report->columns.at[number];
	const struct op_event *event = column->event->first;
	struct table table = table_of_column(report, number);

	json_break_line(json, 2);
	json_open(json, NULL, '{');
	json_string(json, "event", event->name);
	json_uint(json, event->attr.freq ? "frequency" : "count", event->attr.sample_period);
	json_uint(json, "unit_mask", event->unit_mask);
	print_count(json, column->total[NEW]);
	if (report->compares) {
		json_uint(json, "old_samples", column->total[OLD].samples);
		json_uint(json, "old_period", column->total[OLD].period);
	}
	if (report->options.separated & OP_AXIS_CPU)
		json_int(json, "cpu", (int)column->cpu);
	if (report->options.separated & OP_AXIS_TID)
		json_int(json, "tid", (int)column->tid);
	if (report->options.separated & OP_AXIS_TGID) {
		json_int(json, "tgid", (int)column->tgid);
		json_string(json, "task", column->task_name);
	}
	print_rows(json, &table);
	json_close(json, '}');
	table_free(&table);
}

static void print_stack_counts(struct json *json, const struct report *report)
{
	json_break_line(json, 1);
	json_open(json, "stacks", '{');
	json_uint(json, "whole", report->stacks - report->cut_stacks);
	json_uint(json, "cut", report->cut_stacks);
	json_close(json, '}');
}

static void print_json(FILE *out, const struct report *report)
{
	struct json json = { out };

	json_open(&json, NULL, '{');
	json_uint(&json, "version", JSON_VERSION);
	json_break_line(&json, 1);
	json_open(&json, "events", '[');
	for (size_t i = 0; i < report->columns.count; i++)
		print_column(&json, report, i);
	json_close(&json, ']');
	if (report->options.callgraph || report->options.children)
		print_stack_counts(&json, report);
	/* The recordings come last, since looking up the rows' source lines can add notices. */
	print_recordings(&json, "recordings", &report->selections[NEW]);
	if (report->compares)
		print_recordings(&json, "old_recordings", &report->selections[OLD]);
	json_close(&json, '}');
}

const struct report_format json_format = {
	.name = "json",
	.print = print_json,
	.ignored_options = "an",
};
