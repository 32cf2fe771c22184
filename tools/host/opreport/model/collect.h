/* SPDX-License-Identifier: GPL-2.0 */
/* Fills a report from the samples. */
#ifndef OPROFILE_HOST_OPREPORT_MODEL_COLLECT_H
#define OPROFILE_HOST_OPREPORT_MODEL_COLLECT_H

#include "tools/host/opreport/model/report.h"

/* Reads the report's selections to their end. Set its options and selections first. */
void report_collect(struct report *report);
void report_free(struct report *report);

#endif /* OPROFILE_HOST_OPREPORT_MODEL_COLLECT_H */
