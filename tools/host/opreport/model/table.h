/* SPDX-License-Identifier: GPL-2.0 */
/* Some of a report's columns as sorted rows, without those below the threshold. */
#ifndef OPROFILE_HOST_OPREPORT_MODEL_TABLE_H
#define OPROFILE_HOST_OPREPORT_MODEL_TABLE_H

#include "tools/host/opreport/model/report.h"

struct rows {
	OP_VEC(struct row *) list;
	struct op_count *totals;	/* what their percentages are of, in each column */
};

struct row {
	struct place place;
	const char *app, *image, *symbol;	/* as they are shown */
	uint64_t vma;
	struct op_source_line line;	/* with --debug-info, or when sorting by it */
	bool is_self;			/* among its own callees, for its own samples */
	struct rows parts;		/* an application's images, or a symbol's addresses */
	struct rows callers, callees;
	struct op_count counts[][SIDES];	/* for each column */
};

enum grouping { BY_APP, BY_IMAGE, BY_SYMBOL };

/* Fill in the first three fields. */
struct table {
	const struct report *report;
	struct column *const *columns;
	size_t width;			/* in columns */
	struct rows rows;
	struct op_tally index;		/* of all rows; a stamp is a struct row */
};

void table_fill(struct table *table, enum grouping grouping);
void table_free(struct table *table);
/* A filled table of one column, by symbol or by image as the options say. */
struct table table_of_column(const struct report *report, size_t column);

static inline double row_percent(const struct rows *rows, const struct row *row, size_t column)
{
	return op_percent(row->counts[column][NEW], rows->totals[column]);
}

/* The row's share of the old profile. */
double old_percent(const struct table *table, const struct row *row, size_t column);

#endif /* OPROFILE_HOST_OPREPORT_MODEL_TABLE_H */
