// SPDX-License-Identifier: GPL-2.0
/* The list of output formats. To add one, name its ops table here and in format_list.h. */
#include "tools/host/opreport/formats/format_list.h"

#include "tools/host/common/base/string_pool.h"
#include "tools/host/common/base/words.h"

/* The first is the default. */
static const struct report_format *const formats[] = {
	&text_format,
	&csv_format,
	&json_format,
	&folded_format,
	&pprof_format,
	&html_format,
	&perf_format,
};

const struct report_format *default_format(void)
{
	return formats[0];
}

const char *format_names(const char *last_separator)
{
	const char *names = formats[0]->name;

	for (size_t i = 1; i < OP_COUNT(formats); i++) {
		const char *separator = i + 1 < OP_COUNT(formats) ? ", " : last_separator;

		names = op_keep(op_format("%s%s%s", names, separator, formats[i]->name));
	}
	return names;
}

const struct report_format *find_format(const char *name)
{
	return formats[op_choose("format", name, format_names(", "))];
}
