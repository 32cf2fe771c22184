/* SPDX-License-Identifier: GPL-2.0 */
/* Looks up the output formats. */
#ifndef OPROFILE_HOST_OPREPORT_FORMATS_FORMAT_LIST_H
#define OPROFILE_HOST_OPREPORT_FORMATS_FORMAT_LIST_H

#include "tools/host/opreport/formats/format.h"

const struct report_format *default_format(void);
/* Exits with a usage error if no format has this name. */
const struct report_format *find_format(const char *name);
/* Returns the names as "a, b, c", but with @last_separator before the last. */
const char *format_names(const char *last_separator);

#endif /* OPROFILE_HOST_OPREPORT_FORMATS_FORMAT_LIST_H */
