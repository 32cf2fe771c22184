/* SPDX-License-Identifier: GPL-2.0 */
/* Looks up the output formats. */
#ifndef OPROFILE_HOST_OPREPORT_FORMATS_FORMAT_LIST_H
#define OPROFILE_HOST_OPREPORT_FORMATS_FORMAT_LIST_H

#include "tools/host/opreport/formats/format.h"

extern const struct report_format text_format;
extern const struct report_format csv_format;
extern const struct report_format json_format;
extern const struct report_format folded_format;
extern const struct report_format pprof_format;
extern const struct report_format html_format;
extern const struct report_format perf_format;
/* What the text format becomes with --tree. It is no value of --format. */
extern const struct report_format tree_format;

const struct report_format *default_format(void);
/* Exits with a usage error if no format has this name. */
const struct report_format *find_format(const char *name);
/* Returns the names as "a, b, c", but with @last_separator before the last. */
const char *format_names(const char *last_separator);

#endif /* OPROFILE_HOST_OPREPORT_FORMATS_FORMAT_LIST_H */
