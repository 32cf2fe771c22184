/* SPDX-License-Identifier: GPL-2.0 */
/* The call tree as text. */
#ifndef OPROFILE_HOST_OPREPORT_FORMATS_TEXT_TREE_H
#define OPROFILE_HOST_OPREPORT_FORMATS_TEXT_TREE_H

#include "tools/host/opreport/model/report.h"

/* Prints one tree for each column. */
void print_trees(FILE *out, const struct report *report);

#endif /* OPROFILE_HOST_OPREPORT_FORMATS_TEXT_TREE_H */
