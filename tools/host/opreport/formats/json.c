// SPDX-License-Identifier: GPL-2.0
/* Written as it goes, so that a large report takes no more memory than its text form. */
#include <inttypes.h>

#include "tools/host/common/text.h"
#include "tools/host/opreport/table.h"

#define JSON_VERSION	1

static void print_member(FILE *out, const char *key, const char *text)
{
	fprintf(out, ", \"%s\": ", key);
	op_put_json(out, text);
}

static void print_recording(FILE *out, const struct op_recording *recording)
{
	fputs("\n  {\"path\": ", out);
	op_put_json(out, recording->name);
	print_member(out, "cpu_type", op_recording_note(recording, OP_NOTE_CPU_TYPE));
	print_member(out, "backend", op_recording_note(recording, OP_NOTE_BACKEND));
	print_member(out, "arch", recording->arch);
	print_member(out, "os_release", recording->os_release);
	print_member(out, "hostname", recording->hostname);
	print_member(out, "command_line", recording->command_line);
	fprintf(out, ", \"lost_samples\": %" PRIu64 ", \"lost_records\": %" PRIu64,
		recording->lost_samples, recording->lost_records);
	fprintf(out, ", \"throttles\": %" PRIu64 ", \"truncated\": %s, \"notices\": [",
		recording->throttles, recording->truncated ? "true" : "false");
	for (size_t i = 0; i < recording->notices.count; i++) {
		fputs(i ? ", " : "", out);
		op_put_json(out, recording->notices.at[i].text);
	}
	fputs("]}", out);
}

static void print_recordings(FILE *out, const char *key, const struct op_selection *selection)
{
	fprintf(out, ",\n \"%s\": [", key);
	for (size_t i = 0; i < selection->profiles.count; i++) {
		fputs(i ? "," : "", out);
		print_recording(out, &selection->profiles.at[i]->recording);
	}
	fputc(']', out);
}

static void print_count(FILE *out, const char *prefix, struct op_count count)
{
	fprintf(out, "\"%ssamples\": %" PRIu64 ", \"%speriod\": %" PRIu64, prefix, count.samples,
		prefix, count.period);
}

/* Leaves the object open. */
static void begin_row(FILE *out, const struct table *table, const struct rows *rows,
		      const struct row *row)
{
	const struct report_options *options = &table->report->options;

	fputs(rows == &table->rows ? "\n   {" : "\n     {", out);
	print_count(out, "", row->counts[0][NEW]);
	fprintf(out, ", \"percent\": %.4f", row_percent(rows, row, 0));
	print_member(out, "app", row->app);
	print_member(out, "image", row->image);
	if (options->symbols)
		print_member(out, "symbol", row->symbol);
	/* As text, because many readers lose the low bits of a 64-bit number. */
	if (options->show_address)
		fprintf(out, ", \"vma\": \"0x%" PRIx64 "\"", row->vma);
	if (options->debug_info) {
		print_member(out, "file", row->line.file);
		fprintf(out, ", \"line\": %u", row->line.line);
	}
	if (row->is_self)
		fputs(", \"self\": true", out);
	if (table->report->compares) {
		fputs(", ", out);
		print_count(out, "old_", row->counts[0][OLD]);
		fprintf(out, ", \"old_percent\": %.4f", old_percent(table, row, 0));
	}
}

static void print_group(FILE *out, const struct table *table, const char *key,
			const struct rows *rows)
{
	fprintf(out, ", \"%s\": [", key);
	for (size_t i = 0; i < rows->list.count; i++) {
		fputs(i ? "," : "", out);
		begin_row(out, table, rows, rows->list.at[i]);
		fputc('}', out);
	}
	fputc(']', out);
}

static void print_rows(FILE *out, const struct table *table)
{
	for (size_t i = 0; i < table->rows.list.count; i++) {
		const struct row *row = table->rows.list.at[i];

		fputs(i ? "," : "", out);
		begin_row(out, table, &table->rows, row);
		if (table->report->options.details)
			print_group(out, table, "details", &row->parts);
		if (table->report->options.callgraph) {
			print_group(out, table, "callers", &row->callers);
			print_group(out, table, "callees", &row->callees);
		}
		fputc('}', out);
	}
}

static void print_column(FILE *out, const struct report *report, size_t number)
{
	const struct column *column = report->columns.at[number];
	const struct op_event *event = column->event->first;
	struct table table = table_of_column(report, number);

	fputs("\n  {\"event\": ", out);
	op_put_json(out, event->name);
	fprintf(out, ", \"%s\": %llu, \"unit_mask\": %u, ", event->attr.freq ? "frequency" : "count",
		event->attr.sample_period, event->unit_mask);
	print_count(out, "", column->total[NEW]);
	if (report->options.separated & OP_AXIS_CPU)
		fprintf(out, ", \"cpu\": %d", (int)column->cpu);
	if (report->options.separated & OP_AXIS_TID)
		fprintf(out, ", \"tid\": %d", (int)column->tid);
	if (report->options.separated & OP_AXIS_TGID) {
		fprintf(out, ", \"tgid\": %d", (int)column->tgid);
		print_member(out, "task", column->task_name);
	}
	fputs(", \"rows\": [", out);
	print_rows(out, &table);
	fputs("]}", out);
	table_free(&table);
}

void print_json(FILE *out, const struct report *report)
{
	fprintf(out, "{\"version\": %d,\n \"events\": [", JSON_VERSION);
	for (size_t i = 0; i < report->columns.count; i++) {
		fputs(i ? "," : "", out);
		print_column(out, report, i);
	}
	fputc(']', out);
	if (report->options.callgraph)
		fprintf(out, ",\n \"stacks\": {\"whole\": %" PRIu64 ", \"cut\": %" PRIu64 "}",
			report->stacks - report->cut_stacks, report->cut_stacks);
	/* Last, since looking for source lines can add notices. */
	print_recordings(out, "recordings", &report->selections[NEW]);
	if (report->compares)
		print_recordings(out, "old_recordings", &report->selections[OLD]);
	fputs("}\n", out);
}
