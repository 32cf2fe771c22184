/* SPDX-License-Identifier: GPL-2.0 */
/* What the page says about the recordings, and about which of their samples it shows. */
#ifndef OPROFILE_HOST_OPREPORT_PAGE_ABOUT_H
#define OPROFILE_HOST_OPREPORT_PAGE_ABOUT_H

#include "tools/common/json.h"
#include "tools/host/opreport/model/report.h"

/* Adds members to the object that is open in @json. */
void print_about(struct json *json, const struct report *report);

#endif /* OPROFILE_HOST_OPREPORT_PAGE_ABOUT_H */
