/* SPDX-License-Identifier: GPL-2.0 */
/* What the text lists of images and of symbols share: percentages and column titles. */
#ifndef OPROFILE_HOST_OPREPORT_FORMATS_TEXT_COLUMNS_H
#define OPROFILE_HOST_OPREPORT_FORMATS_TEXT_COLUMNS_H

#include "tools/host/opreport/model/table.h"

/* The characters that one column's count and percentage take together. */
#define COLUMN_WIDTH	18

struct percent_text {
	char text[32];
};

/* Formats a percentage in at most seven characters, as 59.7415 or 100.000. */
struct percent_text percent_text(double percent);
/*
 * Prints the lines of titles above the columns. Each starts with @indent; a column is
 * @width wide.
 */
void print_titles(FILE *out, const struct table *table, const char *indent, size_t width);

#endif /* OPROFILE_HOST_OPREPORT_FORMATS_TEXT_COLUMNS_H */
