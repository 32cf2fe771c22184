/* SPDX-License-Identifier: GPL-2.0 */
/* What the text lists of images and of symbols share: percentages and column titles. */
#ifndef OPROFILE_HOST_OPREPORT_FORMATS_TEXT_COLUMNS_H
#define OPROFILE_HOST_OPREPORT_FORMATS_TEXT_COLUMNS_H

#include "tools/host/opreport/model/table.h"

/* Of a column's count and percentage. */
#define COLUMN_WIDTH	18

struct percent_text {
	char text[32];
};

/* Seven characters: 59.7415, but 100.000. */
struct percent_text percent_text(double percent);
/* The lines that name each column, which is @width wide, after @indent. */
void print_titles(FILE *out, const struct table *table, const char *indent, size_t width);

#endif /* OPROFILE_HOST_OPREPORT_FORMATS_TEXT_COLUMNS_H */
