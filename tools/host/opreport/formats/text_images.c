// SPDX-License-Identifier: GPL-2.0
/* The list of images, and what it shares with the list of symbols. */
#include "tools/host/opreport/formats/text_images.h"

#include <inttypes.h>
#include <stdlib.h>

#include "tools/host/common/text.h"

#define TAB_WIDTH		8
#define ROOM_FOR_NAMES		26
#define ROOM_FOR_EXTRA		16
#define MAX_COLUMNS_ABREAST	64

struct percent_text percent_text(double percent)
{
	struct percent_text result = { "0" };

	if (percent > 0)
		snprintf(result.text, sizeof(result.text), "%.*f", percent < 99.99995 ? 4 : 3,
			 percent);
	return result;
}

enum title { TITLE_EVENT, TITLE_PART, TITLE_TASK, TITLES };

static const char *title_of(const struct report *report, const struct column *column,
			    enum title title)
{
	const struct op_event *event = column->event->first;

	if (title == TITLE_EVENT)
		return op_keep(op_format("%s:%llu", event->name, event->attr.sample_period));
	return title == TITLE_PART ? column_part(report, column) : column->task_name ?: "";
}

void print_titles(FILE *out, const struct table *table, const char *indent, size_t width)
{
	unsigned int separated = table->report->options.separated;
	const bool shown[TITLES] = {
		!separated || table->report->events.count > 1, separated, separated & OP_AXIS_TGID,
	};

	for (enum title title = 0; title < TITLES; title++) {
		if (!shown[title])
			continue;
		fputs(indent, out);
		for (size_t i = 0; i < table->width; i++) {
			const char *text = title_of(table->report, table->columns[i], title);
			size_t length = op_min(op_put_text(NULL, text), width - 1);

			fprintf(out, "%*s", (int)(width - 1 - length), "");
			op_put_clipped(out, text, width - 1);
			fputc('|', out);
		}
		fputc('\n', out);
	}
}

static void print_heading(FILE *out, const struct table *table, const char *indent)
{
	print_titles(out, table, indent, COLUMN_WIDTH);
	fputs(indent, out);
	for (size_t i = 0; i < table->width; i++)
		fputs("  samples|      %|", out);
	fprintf(out, "\n%s", indent);
	for (size_t i = 0; i < table->width; i++)
		fputs("------------------", out);
	fputc('\n', out);
}

static void print_image(FILE *out, const struct table *table, const struct rows *rows,
			const struct row *row)
{
	size_t used = rows == &table->rows ? 0 : TAB_WIDTH, room = op_output_width(out);

	fputs(used ? "\t" : "", out);
	for (size_t i = 0; i < table->width; i++)
		used += fprintf(out, "%9" PRIu64 " %7s ", row->counts[i][NEW].samples,
				percent_text(row_percent(rows, row, i)).text);
	op_put_clipped(out, row->image, room - op_min(used, room));
	fputc('\n', out);
}

static bool has_dependents(const struct row *app)
{
	for (size_t i = 0; i < app->parts.list.count; i++) {
		if (strcmp(app->parts.list.at[i]->image, app->app) != 0)
			return true;
	}
	return false;
}

void print_images(FILE *out, const struct table *table)
{
	print_heading(out, table, "");
	for (size_t i = 0; i < table->rows.list.count; i++) {
		const struct row *app = table->rows.list.at[i];

		print_image(out, table, &table->rows, app);
		if (!has_dependents(app))
			continue;
		print_heading(out, table, "\t");
		for (size_t j = 0; j < app->parts.list.count; j++)
			print_image(out, table, &app->parts, app->parts.list.at[j]);
	}
}

static size_t columns_abreast(FILE *out, const struct report *report)
{
	const struct report_options *options = &report->options;
	size_t each = options->symbols ? symbol_column_width(report) : COLUMN_WIDTH;
	size_t extras = options->debug_info + options->show_address + options->symbols;
	size_t names = ROOM_FOR_NAMES + extras * ROOM_FOR_EXTRA, room = op_output_width(out);

	return room < names + each ? 1 : op_min((room - names) / each, MAX_COLUMNS_ABREAST);
}

/* Columns that do not fit side by side go into further tables. */
void print_text(FILE *out, const struct report *report)
{
	size_t abreast = columns_abreast(out, report);

	for (size_t first = 0; first < report->columns.count; first += abreast) {
		struct table table = {
			report, &report->columns.at[first],
			op_min(abreast, report->columns.count - first),
		};

		if (first)
			fputc('\n', out);
		if (report->options.symbols) {
			table_fill(&table, BY_SYMBOL);
			print_symbols(out, &table);
		} else {
			table_fill(&table, op_common.merged & OP_AXIS_LIB ? BY_IMAGE : BY_APP);
			print_images(out, &table);
		}
		table_free(&table);
	}
}
