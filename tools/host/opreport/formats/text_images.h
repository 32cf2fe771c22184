/* SPDX-License-Identifier: GPL-2.0 */
/*
 * OProfile's text layouts. Scripts cut them by column, so the widths are fixed,
 * unless the output is a terminal that is too narrow for them.
 */
#ifndef OPROFILE_HOST_LAYOUT_H
#define OPROFILE_HOST_LAYOUT_H

#include "tools/host/opreport/table.h"

/* Of a column's count and percentage. */
#define COLUMN_WIDTH	18

struct percent_text {
	char text[32];
};

/* Seven characters: 59.7415, but 100.000. */
struct percent_text percent_text(double percent);
/* The lines that name each column, which is @width wide, after @indent. */
void print_titles(FILE *out, const struct table *table, const char *indent, size_t width);

void print_images(FILE *out, const struct table *table);
/* The width of one column's numbers in a list of symbols. */
size_t symbol_column_width(const struct report *report);
void print_symbols(FILE *out, const struct table *table);

#endif /* OPROFILE_HOST_LAYOUT_H */
