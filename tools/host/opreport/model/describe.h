/* SPDX-License-Identifier: GPL-2.0 */
/* Titles and sentences about a report, which several formats print. */
#ifndef OPROFILE_HOST_OPREPORT_MODEL_DESCRIBE_H
#define OPROFILE_HOST_OPREPORT_MODEL_DESCRIBE_H

#include "tools/host/opreport/model/report.h"

/* Returns a title such as "CPU_CYCLES cpu:1". The caller does not free it. */
const char *column_title(const struct report *report, const struct column *column);
/* The same without the event, such as "cpu:1". It is "" if the report separates nothing. */
const char *column_part(const struct report *report, const struct column *column);
/* Returns a sentence that gives the share of whole stacks, or NULL if there are no call chains. */
const char *describe_stacks(const struct report *report);
/* Returns the header's lines, already escaped. The caller frees them. */
char *report_header(const struct report *report);

#endif /* OPROFILE_HOST_OPREPORT_MODEL_DESCRIBE_H */
