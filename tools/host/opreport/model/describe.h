/* SPDX-License-Identifier: GPL-2.0 */
/* Titles and sentences about a report, which several formats print. */
#ifndef OPROFILE_HOST_OPREPORT_MODEL_DESCRIBE_H
#define OPROFILE_HOST_OPREPORT_MODEL_DESCRIBE_H

#include "tools/host/opreport/model/report.h"

/* Such as "CPU_CYCLES cpu:1"; it lasts as long as the command. */
const char *column_title(const struct report *report, const struct column *column);
/* The same without the event; "" unless the report separates. */
const char *column_part(const struct report *report, const struct column *column);
/* The share of whole stacks, as a sentence; NULL if there are no call chains. */
const char *describe_stacks(const struct report *report);
/* Lines on how the samples were taken, for the caller to free. They are printable. */
char *report_header(const struct report *report);

#endif /* OPROFILE_HOST_OPREPORT_MODEL_DESCRIBE_H */
