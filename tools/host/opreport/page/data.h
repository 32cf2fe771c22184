/* SPDX-License-Identifier: GPL-2.0 */
/* Writes a report as the JSON that the page reads. browser/data.js describes its members. */
#ifndef OPROFILE_HOST_OPREPORT_PAGE_DATA_H
#define OPROFILE_HOST_OPREPORT_PAGE_DATA_H

#include <stdio.h>

#include "tools/host/opreport/page/merge.h"

/* What was written, in all columns. */
struct data_counts {
	size_t nodes, cells;
};

/* @shares has an element for each of the report's columns. */
struct data_counts print_page_data(FILE *out, const struct report *report, struct shares *shares,
				   const struct detail *detail);

#endif /* OPROFILE_HOST_OPREPORT_PAGE_DATA_H */
