/* SPDX-License-Identifier: GPL-2.0 */
/* The summary that a comparison has in its text header. */
#ifndef OPROFILE_HOST_OPREPORT_FORMATS_TEXT_CHANGES_H
#define OPROFILE_HOST_OPREPORT_FORMATS_TEXT_CHANGES_H

#include "tools/host/opreport/model/report.h"

void print_changes(FILE *out, const struct report *report);

#endif /* OPROFILE_HOST_OPREPORT_FORMATS_TEXT_CHANGES_H */
