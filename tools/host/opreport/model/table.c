// SPDX-License-Identifier: GPL-2.0
/* Groups a report's counts into rows, applies the threshold, and sorts them. */
#include "tools/host/opreport/model/table.h"

#include <stdlib.h>

#include "tools/host/common/base/string_pool.h"
#include "tools/host/common/shared_options.h"

struct row_key {
	const struct rows *rows;
	struct place place;
	uint64_t is_self;
};

struct line_key {
	const char *app;
	const struct function *image;	/* its function for code without a symbol */
	const char *text;		/* the function's name, the file and the line */
};

static bool needs_lines(const struct report_options *options)
{
	for (size_t i = 0; i < options->sort.count; i++) {
		if (options->sort.at[i] == SORT_DEBUG)
			return true;
	}
	return options->debug_info;
}

/* With --no-inline, an address in inlined code has the line of the outermost inlined call. */
static struct op_source_line line_at(const struct table *table, const struct place *place)
{
	struct op_source_line lines[OP_MAX_INLINES];
	size_t count = 0;

	if (table->report->options.no_inlines && place->vaddr)
		count = inlines_of(place->function, place->vaddr, lines);
	return count ? lines[count - 1] : line_of(place->function, place->vaddr);
}

static struct row *new_row(const struct table *table, const struct row_key *key)
{
	struct row *row = op_alloc(1, sizeof(*row) + table->width * sizeof(row->counts[0]));
	const struct function *function = key->place.function;
	/* A module has code at address 0, which elsewhere stands for the whole function. */
	bool is_address = key->place.vaddr ||
			  (table->report->options.details && key->rows != &table->rows);

	row->place = key->place;
	row->is_self = key->is_self;
	row->image = function ? function->image_name : key->place.app;
	row->app = key->place.app ?: row->image;
	row->symbol = function ? function->short_name : "";
	if (table->report->options.children)
		row->with_callees = op_alloc(table->width, sizeof(*row->with_callees));
	if (!function)
		return row;
	row->vma = key->place.vaddr ?: function->symbol ? function->symbol->start : 0;
	if (needs_lines(&table->report->options))
		row->line = is_address ? line_at(table, &key->place) : definition_of(function);
	return row;
}

static struct row *find_row(struct table *table, struct rows *rows, struct place place,
			    bool is_self)
{
	struct row_key key = { rows, place, is_self };
	size_t number = op_tally_find(&table->index, &key);
	uint64_t *slot = &op_tally_row(&table->index, number)->stamp;

	if (!*slot) {
		op_push(&rows->list) = new_row(table, &key);
		*slot = (uintptr_t)rows->list.at[rows->list.count - 1];
	}
	return (struct row *)(uintptr_t)*slot;
}

/*
 * Returns the one place that stands for all on the same source line. Functions are
 * joined by name, so a line has one row whether or not its function was inlined.
 */
static const struct place *first_on_line(struct table *table, const struct place *place)
{
	struct op_source_line line = line_at(table, place);
	const char *text = op_keep(op_format("%s\n%s:%u", place->function->name, line.file ?: "",
					     line.line));
	struct line_key key = { place->app, place->function->unnamed, text };
	size_t number = op_tally_find(&table->lines, &key);
	uint64_t *first = &op_tally_row(&table->lines, number)->stamp;

	if (!*first)
		*first = (uintptr_t)place;
	return (const struct place *)(uintptr_t)*first;
}

static void add_places(struct table *table, enum grouping grouping, size_t column, enum side side)
{
	const struct report_options *options = &table->report->options;
	const struct op_tally *places = &table->columns[column]->places[side];

	for (size_t i = 0; i < places->count; i++) {
		struct place part = *(const struct place *)op_tally_key(places, i);
		struct op_count count = op_tally_row(places, i)->count;
		struct place place = { part.app };
		struct row *row;

		if (grouping != BY_SYMBOL)
			part.function = part.function->unnamed;
		if (grouping != BY_APP)
			place.function = part.function;
		if (options->lines)
			place = *first_on_line(table, op_tally_key(places, i));
		row = find_row(table, &table->rows, place, false);
		op_count_add(&row->counts[column][side], count);
		if (grouping == BY_APP || options->details)
			op_count_add(&find_row(table, &row->parts, part, false)->counts[column][side],
				     count);
	}
}

static void add_calls(struct table *table, size_t column)
{
	const struct op_tally *calls = &table->columns[column]->calls;

	for (size_t i = 0; i < calls->count; i++) {
		const struct call *call = op_tally_key(calls, i);
		struct place caller = { call->app, call->caller };
		struct place callee = { call->app, call->callee };
		struct op_count count = op_tally_row(calls, i)->count;
		struct row *row = find_row(table, &table->rows, callee, false);

		find_row(table, &row->callers, caller, false)->counts[column][NEW] = count;
		row = find_row(table, &table->rows, caller, false);
		find_row(table, &row->callees, callee, false)->counts[column][NEW] = count;
	}
}

static void add_callees(struct table *table, size_t column)
{
	const struct op_tally *totals = &table->columns[column]->with_callees;

	for (size_t i = 0; i < totals->count; i++) {
		const struct place *place = op_tally_key(totals, i);

		find_row(table, &table->rows, *place, false)->with_callees[column] =
			op_tally_row(totals, i)->count;
	}
}

static int compare_samples(const struct table *table, const struct row *a, const struct row *b)
{
	int order = 0;

	for (size_t i = 0; i < table->width && !order && a->with_callees; i++)
		order = larger_first(a->with_callees[i], b->with_callees[i]);
	for (enum side side = NEW; side < SIDES; side++) {
		for (size_t i = 0; i < table->width && !order; i++)
			order = larger_first(a->counts[i][side], b->counts[i][side]);
	}
	return order;
}

static int compare_by(const struct table *table, enum sort_key key, const struct row *a,
		      const struct row *b)
{
	switch (key) {
	case SORT_SAMPLE:
		return compare_samples(table, a, b);
	case SORT_IMAGE:
		return strcmp(a->image, b->image);
	case SORT_APP:
		return strcmp(a->app, b->app);
	case SORT_SYMBOL:
		return strcmp(a->symbol, b->symbol);
	case SORT_DEBUG:
		return strcmp(a->line.file ?: "", b->line.file ?: "") ?:
		       op_compare(a->line.line, b->line.line);
	default:
		return op_compare(a->vma, b->vma);
	}
}

struct ordering {
	const struct table *table;
	const enum sort_key *keys;	/* ties are broken by all keys, in the enum's order */
	size_t count;
	bool reverse;
};

static int compare_rows(const void *first, const void *second, void *context)
{
	const struct row *a = *(struct row *const *)first, *b = *(struct row *const *)second;
	const struct ordering *ordering = context;
	int order = 0;

	for (size_t i = 0; i < ordering->count + SORT_KEYS && !order; i++)
		order = compare_by(ordering->table,
				   i < ordering->count ? ordering->keys[i] : i - ordering->count,
				   a, b);
	return ordering->reverse ? -order : order;
}

double old_percent(const struct table *table, const struct row *row, size_t column)
{
	return op_percent(row->counts[column][OLD],
			  report_total(table->report, table->columns[column], OLD));
}

static bool reaches_threshold(const struct table *table, const struct rows *rows,
			      const struct row *row)
{
	for (size_t i = 0; i < table->width; i++) {
		if (row_percent(rows, row, i) >= op_shared.threshold ||
		    old_percent(table, row, i) >= op_shared.threshold ||
		    (row->with_callees && total_percent(table, row, i) >= op_shared.threshold))
			return true;
	}
	return row->is_self;
}

/*
 * Top-level rows are percentages of the whole column. Nested rows are percentages of
 * their own group, unless --global-percent is given.
 */
static void set_totals(const struct table *table, struct rows *rows)
{
	bool of_whole = rows == &table->rows || table->report->options.global_percent;

	rows->totals = op_alloc(table->width, sizeof(*rows->totals));
	for (size_t column = 0; column < table->width; column++) {
		if (of_whole)
			rows->totals[column] =
				report_total(table->report, table->columns[column], NEW);
		for (size_t i = 0; !of_whole && i < rows->list.count; i++)
			op_count_add(&rows->totals[column], rows->list.at[i]->counts[column][NEW]);
	}
}

/* Sets the totals of @rows, drops those that are not to be shown, and sorts the rest. */
static void finish(struct rows *rows, struct ordering ordering)
{
	const struct table *table = ordering.table;
	bool filters = rows == &table->rows && counts_every_sample(&table->report->options);
	size_t kept = 0;

	if (!rows->list.count)
		return;
	set_totals(table, rows);
	for (size_t i = 0; i < rows->list.count; i++) {
		struct row *row = rows->list.at[i];

		if (reaches_threshold(table, rows, row) &&
		    (!filters || row->place.function->wanted))
			rows->list.at[kept++] = row;
	}
	rows->list.count = kept;
	qsort_r(rows->list.at, kept, sizeof(struct row *), compare_rows, &ordering);
}

void table_fill(struct table *table, enum grouping grouping)
{
	const struct report_options *options = &table->report->options;
	struct ordering chosen = { table, options->sort.at, options->sort.count, options->reverse };
	struct ordering by_address = { table, &(enum sort_key){ SORT_VMA }, 1 };

	table->index = OP_TALLY(struct row_key);
	table->lines = OP_TALLY(struct line_key);
	for (size_t column = 0; column < table->width; column++) {
		add_places(table, grouping, column, NEW);
		add_places(table, grouping, column, OLD);
		add_calls(table, column);
		add_callees(table, column);
	}
	finish(&table->rows, chosen);
	for (size_t i = 0; i < table->rows.list.count; i++) {
		struct row *row = table->rows.list.at[i];

		if (options->callgraph)
			memcpy(find_row(table, &row->callees, row->place, true)->counts,
			       row->counts, table->width * sizeof(row->counts[0]));
		finish(&row->parts, grouping == BY_APP ? chosen : by_address);
		finish(&row->callers, (struct ordering){ table, .reverse = true });
		finish(&row->callees, (struct ordering){ table });
	}
}

struct table table_of_column(const struct report *report, size_t column)
{
	struct table table = { report, &report->columns.at[column], 1 };

	table_fill(&table, report->options.symbols ? BY_SYMBOL : BY_IMAGE);
	return table;
}

static void free_rows(struct rows *rows)
{
	free(rows->list.at);
	free(rows->totals);
}

void table_free(struct table *table)
{
	for (size_t i = 0; i < table->index.count; i++) {
		struct row *row = (struct row *)(uintptr_t)op_tally_row(&table->index, i)->stamp;

		free_rows(&row->parts);
		free_rows(&row->callers);
		free_rows(&row->callees);
		free(row->with_callees);
		free(row);
	}
	free_rows(&table->rows);
	op_tally_free(&table->index);
	op_tally_free(&table->lines);
}
