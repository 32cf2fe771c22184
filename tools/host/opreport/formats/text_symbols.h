/* SPDX-License-Identifier: GPL-2.0 */
/* The text list of symbols. */
#ifndef OPROFILE_HOST_OPREPORT_FORMATS_TEXT_SYMBOLS_H
#define OPROFILE_HOST_OPREPORT_FORMATS_TEXT_SYMBOLS_H

#include "tools/host/opreport/model/table.h"

/* The width of one column's numbers in a list of symbols. */
size_t symbol_column_width(const struct report *report);
void print_symbols(FILE *out, const struct table *table);

#endif /* OPROFILE_HOST_OPREPORT_FORMATS_TEXT_SYMBOLS_H */
