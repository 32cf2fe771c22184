/* SPDX-License-Identifier: GPL-2.0 */
/* Turns some of a report's columns into sorted rows, without those below --threshold. */
#ifndef OPROFILE_HOST_OPREPORT_MODEL_TABLE_H
#define OPROFILE_HOST_OPREPORT_MODEL_TABLE_H

#include "tools/host/opreport/model/report.h"

struct rows {
	OP_VEC(struct row *) list;
	struct op_count *totals;	/* for each column, the total that is 100% */
};

struct row {
	struct place place;
	const char *app, *image, *symbol;	/* as they are shown */
	uint64_t vma;
	struct op_source_line line;	/* with --debug-info, or when sorting by it */
	bool is_self;			/* the [self] row, listed among a symbol's callees */
	struct rows parts;		/* an application's images, or a symbol's addresses */
	struct rows callers, callees;
	struct op_count *with_callees;	/* for each column, with --children; else NULL */
	struct op_count counts[][SIDES];	/* for each column */
};

enum grouping { BY_APP, BY_IMAGE, BY_SYMBOL };

/* The caller sets the first three fields, and then calls table_fill(). */
struct table {
	const struct report *report;
	struct column *const *columns;
	size_t width;			/* the number of columns */
	struct rows rows;
	struct op_tally index;		/* finds a row; each stamp points to a struct row */
	struct op_tally lines;		/* each stamp points to the line's first place */
};

void table_fill(struct table *table, enum grouping grouping);
void table_free(struct table *table);
/* Returns a filled table of one column, grouped by symbol or by image as the options ask. */
struct table table_of_column(const struct report *report, size_t column);

static inline double row_percent(const struct rows *rows, const struct row *row, size_t column)
{
	return op_percent(row->counts[column][NEW], rows->totals[column]);
}

/* With --children: the percentage of the samples that have the row's function in their stack. */
static inline double total_percent(const struct table *table, const struct row *row, size_t column)
{
	return op_percent(row->with_callees[column], table->rows.totals[column]);
}

/* Returns the row's percentage of the old profile in a comparison. */
double old_percent(const struct table *table, const struct row *row, size_t column);

#endif /* OPROFILE_HOST_OPREPORT_MODEL_TABLE_H */
