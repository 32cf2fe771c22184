/* SPDX-License-Identifier: GPL-2.0 */
/* Prints the counts that stand beside source lines and instructions. */
#ifndef OPROFILE_HOST_OPANNOTATE_MARGIN_H
#define OPROFILE_HOST_OPANNOTATE_MARGIN_H

#include "tools/host/opannotate/annotation.h"

/* Prints the count and percentage of each event at @position of @owner. */
void put_counts(FILE *out, struct annotation *annotation, const void *owner, uint64_t position);
/* The same, followed by a colon. If @owner is NULL, spaces take the place of the numbers. */
void put_margin(FILE *out, struct annotation *annotation, const void *owner, uint64_t position);
/* Prints a C comment that gives a function's name and total. */
void put_total(FILE *out, struct annotation *annotation, const struct function *function);

#endif /* OPROFILE_HOST_OPANNOTATE_MARGIN_H */
