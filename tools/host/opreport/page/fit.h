/* SPDX-License-Identifier: GPL-2.0 */
/* Keeps the page's data small enough to send by mail and to open at once. */
#ifndef OPROFILE_HOST_OPREPORT_PAGE_FIT_H
#define OPROFILE_HOST_OPREPORT_PAGE_FIT_H

#include "tools/host/opreport/model/report.h"

/*
 * Returns the page's data, with the most detail that fits in @max_bytes. It is larger
 * only if merging cannot help, as with thousands of columns. The caller frees it.
 */
char *fit_page_data(const struct report *report, size_t max_bytes);

#endif /* OPROFILE_HOST_OPREPORT_PAGE_FIT_H */
