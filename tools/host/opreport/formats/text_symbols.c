// SPDX-License-Identifier: GPL-2.0
/* Prints the list of symbols, also with addresses, as a call graph, or as a comparison. */
#include "tools/host/opreport/formats/text_symbols.h"

#include <inttypes.h>
#include <stdlib.h>

#include "tools/host/common/base/string_pool.h"
#include "tools/host/common/base/text.h"
#include "tools/host/common/short_names.h"
#include "tools/host/opreport/formats/text_columns.h"

#define COUNT_WIDTH		9
#define PERCENT_WIDTH		(COLUMN_WIDTH - COUNT_WIDTH)
#define PERCENT_DIGITS		7
#define SUM_WIDTH		14
#define SUM_PERCENT_WIDTH	11
#define DIFF_WIDTH		10
#define TOTAL_WIDTH		9
#define INDENT			2
#define RULE_WIDTH		79
#define MIN_FIELD_WIDTH		5
#define SELF_MARK		" [self]"

enum field { FIELD_LINE, FIELD_IMAGE, FIELD_APP, FIELD_SYMBOL, FIELDS };

static const char *const field_titles[FIELDS] = {
	"linenr info", "image name", "app name", "symbol name",
};

struct layout {
	FILE *out;
	const struct table *table;
	const struct report_options *options;
	size_t room;			/* SIZE_MAX unless on a terminal */
	int vma_digits;			/* 0 if addresses are not shown */
	size_t widths[FIELD_SYMBOL];	/* 0 for a field that is not shown */
	size_t longest[FIELDS];
};

size_t symbol_column_width(const struct report *report)
{
	return COLUMN_WIDTH + (report->options.accumulated ? SUM_WIDTH + SUM_PERCENT_WIDTH : 0) +
	       (report->compares ? DIFF_WIDTH : 0) + (report->options.children ? TOTAL_WIDTH : 0);
}

static const char *line_text(const struct layout *layout, const struct op_source_line *line)
{
	if (!line->file)
		return "(no location information)";
	return op_keep(op_format("%s:%u", layout->options->long_filenames ?
				 line->file : op_basename(line->file), line->line));
}

static void get_fields(const struct layout *layout, const struct row *row,
		       const char *fields[FIELDS])
{
	fields[FIELD_LINE] = layout->options->debug_info ? line_text(layout, &row->line) : "";
	fields[FIELD_IMAGE] = row->image;
	fields[FIELD_APP] = row->app;
	/* A source line may be both inlined and not, so it gets no mark. */
	fields[FIELD_SYMBOL] = layout->options->lines ? row->place.function->short_name :
							marked_name(row->place.function);
}

static void measure(struct layout *layout, const struct rows *rows)
{
	const struct row *first = layout->table->rows.list.at[0];

	for (size_t i = 0; i < rows->list.count; i++) {
		const struct row *row = rows->list.at[i];
		const char *fields[FIELDS];

		if (!row->place.function->image)
			continue;
		if (!layout->widths[FIELD_IMAGE] && strcmp(row->image, row->app) != 0)
			layout->widths[FIELD_IMAGE] = 25;
		if (!layout->widths[FIELD_APP] && strcmp(row->app, first->app) != 0)
			layout->widths[FIELD_APP] = 25;
		if (layout->vma_digits && row->vma > UINT32_MAX)
			layout->vma_digits = 16;
		if (layout->room == SIZE_MAX)
			continue;
		get_fields(layout, row, fields);
		for (enum field field = 0; field < FIELDS; field++)
			layout->longest[field] =
				op_max(layout->longest[field], op_put_text(NULL, fields[field]));
	}
}

static size_t numbers_width(const struct layout *layout)
{
	return layout->table->width * symbol_column_width(layout->table->report) +
	       (layout->vma_digits ? layout->vma_digits + 1 : 0) + INDENT;
}

/*
 * Fits the fields to a terminal. If they must shrink, the symbol gets twice the room of
 * each other.
 */
static void fit(struct layout *layout)
{
	size_t left = layout->room - op_min(numbers_width(layout), layout->room), shares = 2;
	size_t wanted = layout->longest[FIELD_SYMBOL], natural[FIELD_SYMBOL];

	for (enum field field = 0; field < FIELD_SYMBOL; field++) {
		natural[field] = op_max(layout->longest[field], strlen(field_titles[field])) + 1;
		if (!layout->widths[field])
			continue;
		layout->widths[field] = op_max(layout->widths[field], natural[field]);
		wanted += layout->widths[field];
		shares++;
	}
	for (enum field field = 0; field < FIELD_SYMBOL && wanted > left; field++) {
		if (!layout->widths[field])
			continue;
		layout->widths[field] = op_min(natural[field],
					       op_max(left / shares--, MIN_FIELD_WIDTH));
		left -= op_min(left, layout->widths[field]);
		wanted = SIZE_MAX;
	}
}

/* Clipping could make two names look alike, so shorten them to the room that they have. */
static void fit_names(const struct layout *layout)
{
	size_t used = numbers_width(layout) + 1 +
		      (layout->options->callgraph ? strlen(SELF_MARK) : 0) +
		      (layout->options->inlines ? strlen(INLINED_MARK) : 0);

	for (enum field field = 0; field < FIELD_SYMBOL; field++)
		used += layout->widths[field];
	shorten_names(&layout->table->report->functions,
		      op_min(layout->room - op_min(used, layout->room), OP_SHORT_NAME_LIMIT));
}

static struct layout choose_layout(FILE *out, const struct table *table)
{
	const struct report_options *options = &table->report->options;
	struct layout layout = {
		out, table, options, op_output_width(out),
		.vma_digits = options->show_address ? 8 : 0,
		.widths[FIELD_LINE] = options->debug_info ? 28 : 0,
	};

	measure(&layout, &table->rows);
	for (size_t i = 0; i < table->rows.list.count; i++) {
		measure(&layout, &table->rows.list.at[i]->parts);
		measure(&layout, &table->rows.list.at[i]->callers);
		measure(&layout, &table->rows.list.at[i]->callees);
	}
	if (layout.room != SIZE_MAX) {
		fit(&layout);
		fit_names(&layout);
	}
	return layout;
}

/*
 * Prints the names and ends the line, which already has @used characters. Padding is
 * written only when another name follows, so no line ends in spaces.
 */
static void print_fields(const struct layout *layout, size_t used,
			 const char *const fields[FIELDS], const char *mark)
{
	size_t blanks = 0;

	for (enum field field = 0; field < FIELDS; field++) {
		size_t width = field == FIELD_SYMBOL ? layout->room : layout->widths[field];
		size_t room = layout->room - op_min(used + blanks + strlen(mark), layout->room);
		size_t length = 0;

		if (!width)
			continue;
		if (*fields[field] && room) {
			if (layout->room != SIZE_MAX)
				room = op_min(room, width - 1);
			used += op_put_repeated(layout->out, ' ', blanks);
			length = op_put_clipped(layout->out, fields[field], room);
			used += length;
			blanks = 0;
		}
		blanks += length < width ? width - length : 1;
	}
	fputs(mark, layout->out);
	fputc('\n', layout->out);
}

/* Columns need titles unless they match the events in the header one to one. */
static bool needs_titles(const struct table *table)
{
	const struct report *report = table->report;
	const struct op_selection *selection = &report->selections[NEW];

	return report->options.separated || table->width < report->columns.count ||
	       (table->width > 1 && (selection->profiles.count > 1 ||
				     selection->profile->recording.events.count != table->width));
}

static void print_heading(const struct layout *layout)
{
	const struct table *table = layout->table;
	int vma_width = layout->vma_digits ? layout->vma_digits + 1 : 0;
	size_t width = symbol_column_width(table->report);

	if (needs_titles(table))
		print_titles(layout->out, table, op_keep(op_format("%*s", vma_width, "")), width);
	fprintf(layout->out, "%-*s", vma_width, vma_width ? "vma" : "");
	for (size_t i = 0; i < table->width; i++) {
		fputs(layout->options->accumulated ? "samples  cum. samples  %        cum. %     " :
						     "samples  %        ", layout->out);
		fputs(layout->options->children ? "total %  " : "", layout->out);
		fputs(table->report->compares ? "diff %    " : "", layout->out);
	}
	print_fields(layout, vma_width + table->width * width, field_titles, "");
}

/* Prints the change in a row's share, as a percentage of its old share. Returns the width. */
static int print_difference(const struct layout *layout, const struct row *row, size_t column)
{
	double before = old_percent(layout->table, row, column);
	double now = row_percent(&layout->table->rows, row, column), change;

	if (before == 0 || now == 0)
		return fprintf(layout->out, "%-*s", DIFF_WIDTH,
			       now > 0 ? "+++" : before > 0 ? "---" : "0");
	change = 100 * (now - before) / before;
	return fprintf(layout->out, "%-+*.*f ", DIFF_WIDTH - 1, change < 999 ? 4 : 0, change);
}

/* This and print_percent() fill a column of @width, and return how much they printed. */
static size_t print_count(FILE *out, uint64_t count, size_t width)
{
	size_t used = fprintf(out, "%" PRIu64, count);

	return used + op_put_repeated(out, ' ', used < width ? width - used : 1);
}

static size_t print_percent(FILE *out, double percent, size_t width)
{
	struct percent_text number = percent_text(percent);
	size_t used = op_put_repeated(out, ' ', PERCENT_DIGITS - op_min(strlen(number.text),
								       PERCENT_DIGITS));

	used += op_put_text(out, number.text);
	return used + op_put_repeated(out, ' ', width - PERCENT_DIGITS);
}

/* Prints a row's numbers and returns their width. @sums holds each column's running total. */
static size_t print_numbers(const struct layout *layout, const struct rows *rows,
			    const struct row *row, struct op_count *sums)
{
	FILE *out = layout->out;
	size_t used = op_put_repeated(out, ' ', rows == &layout->table->rows ? 0 : INDENT);

	if (layout->vma_digits)
		used += fprintf(out, "%0*" PRIx64 " ", layout->vma_digits, row->vma);
	for (size_t i = 0; i < layout->table->width; i++) {
		op_count_add(&sums[i], row->counts[i][NEW]);
		used += print_count(out, row->counts[i][NEW].samples, COUNT_WIDTH);
		if (layout->options->accumulated)
			used += print_count(out, sums[i].samples, SUM_WIDTH);
		used += print_percent(out, row_percent(rows, row, i), PERCENT_WIDTH);
		if (layout->options->accumulated)
			used += print_percent(out, op_percent(sums[i], rows->totals[i]),
					      SUM_PERCENT_WIDTH);
		if (layout->options->children)
			used += print_percent(out, total_percent(layout->table, row, i), TOTAL_WIDTH);
		if (layout->table->report->compares)
			used += print_difference(layout, row, i);
	}
	return used;
}

/* The row of an address repeats no names. It names only the function inlined there, if any. */
static void name_address(const struct layout *layout, const struct row *row,
			 const char *fields[FIELDS])
{
	struct op_source_line lines[OP_MAX_INLINES];

	fields[FIELD_IMAGE] = "";
	fields[FIELD_APP] = "";
	fields[FIELD_SYMBOL] = "";
	if (!layout->options->debug_info || layout->options->inlines || layout->options->no_inlines)
		return;
	if (inlines_of(row->place.function, row->vma, lines) > 1)
		fields[FIELD_SYMBOL] = op_keep(op_format("%s" INLINED_MARK, lines[0].function));
}

static void print_row(const struct layout *layout, const struct rows *rows, size_t number,
		      struct op_count *sums)
{
	const struct row *row = rows->list.at[number];
	const char *fields[FIELDS];

	get_fields(layout, row, fields);
	if (layout->options->details && rows != &layout->table->rows)
		name_address(layout, row, fields);
	else if (!row->place.function->image)
		fields[FIELD_IMAGE] = "-";
	if (!*fields[FIELD_APP] && *fields[FIELD_IMAGE])
		fields[FIELD_APP] = "-";
	print_fields(layout, print_numbers(layout, rows, row, sums), fields,
		     row->is_self ? SELF_MARK : "");
}

static void print_group(const struct layout *layout, const struct rows *rows)
{
	struct op_count *sums = op_alloc(layout->table->width, sizeof(*sums));

	for (size_t i = 0; i < rows->list.count; i++)
		print_row(layout, rows, i, sums);
	free(sums);
}

static void print_rule(const struct layout *layout)
{
	if (!layout->options->callgraph)
		return;
	op_put_repeated(layout->out, '-', op_min(RULE_WIDTH, layout->room));
	fputc('\n', layout->out);
}

void print_symbols(FILE *out, const struct table *table)
{
	struct op_count *sums;
	struct layout layout;

	if (!table->rows.list.count)
		return;
	layout = choose_layout(out, table);
	sums = op_alloc(table->width, sizeof(*sums));
	print_heading(&layout);
	print_rule(&layout);
	for (size_t i = 0; i < table->rows.list.count; i++) {
		const struct row *row = table->rows.list.at[i];

		print_group(&layout, &row->callers);
		print_row(&layout, &table->rows, i, sums);
		print_group(&layout, &row->parts);
		print_group(&layout, &row->callees);
		print_rule(&layout);
	}
	free(sums);
}
