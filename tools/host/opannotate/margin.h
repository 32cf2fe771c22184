/* SPDX-License-Identifier: GPL-2.0 */
/* Prints the counts that stand beside source lines and instructions. */
#ifndef OPROFILE_HOST_OPANNOTATE_MARGIN_H
#define OPROFILE_HOST_OPANNOTATE_MARGIN_H

#include "tools/host/opannotate/annotation.h"

/* The count and percentage of each event. */
void put_counts(FILE *out, struct annotation *annotation, const void *owner, uint64_t position);
/* The same and a colon; with no @owner, blanks and a colon. */
void put_margin(FILE *out, struct annotation *annotation, const void *owner, uint64_t position);
/* A comment with a function's name and total. */
void put_total(FILE *out, struct annotation *annotation, const struct function *function);

#endif /* OPROFILE_HOST_OPANNOTATE_MARGIN_H */
