// SPDX-License-Identifier: GPL-2.0
/*
 * The HTML format: one page that needs no other file. Names from the recording enter the
 * page only as JSON data, which its script displays, so they cannot become markup.
 */
#include <stdlib.h>

#include "tools/host/common/short_names.h"
#include "tools/host/opreport/formats/format.h"
#include "tools/host/opreport/page/assets.h"
#include "tools/host/opreport/page/fit.h"

/* With the markup, the style and the script, the page stays below 5 MB. */
#define MAX_DATA_BYTES	4900000

static void print_html(FILE *out, const struct report *report)
{
	char *data;

	shorten_names(&report->functions, OP_SHORT_NAME_LIMIT);
	data = fit_page_data(report, MAX_DATA_BYTES);
	fprintf(out, "<!DOCTYPE html>\n%s<style>\n%s</style>\n", page_markup, page_style);
	fprintf(out, "<script type=\"application/json\" id=\"data\">%s</script>\n", data);
	fprintf(out, "<script>\n\"use strict\";\n%s</script>\n", page_script);
	free(data);
}

const struct report_format html_format = {
	.name = "html",
	.print = print_html,
	.ignored_options = "%adgnrstw",
	.needs_stacks = true,
	.needs_timeline = true,
	.compares_stacks = true,
	.shows_inlines = true,
};
