// SPDX-License-Identifier: GPL-2.0
/* One page that needs no other file. Names reach it only as JSON, and page.js shows them. */
#include <inttypes.h>
#include <stdlib.h>

#include "tools/host/common/text.h"
#include "tools/host/opreport/formats/embed.h"
#include "tools/host/opreport/report.h"
#include "tools/lib/base/file.h"

EMBED(page_markup, "page.html");
EMBED(page_style, "page.css");
EMBED(page_script, "page.js");

static const char *kind_of(const struct function *function)
{
	if (!function->image)
		return "label";
	if (function->image->kind == OP_IMAGE_KERNEL || function->image->kind == OP_IMAGE_MODULE)
		return "kernel";
	if (!function->symbol)
		return "unnamed";
	return strstr(function->image->name, ".so") ? "library" : "program";
}

static void print_functions(FILE *out, const struct functions *functions)
{
	fputs(",\n\"functions\":[", out);
	for (size_t i = 0; i < functions->all.count; i++) {
		const struct function *function = functions->all.at[i];

		fputs(i ? ",\n[" : "[", out);
		op_put_json(out, frame_name(function));
		fputc(',', out);
		op_put_json(out, function->image_name);
		fprintf(out, ",\"%s\"]", kind_of(function));
	}
	fputc(']', out);
}

/* Four numbers for each node: its parent, function, samples and period. */
static void print_column(FILE *out, const struct report *report, const struct column *column)
{
	fputs("\n{\"title\":", out);
	op_put_json(out, column_title(report, column));
	fputs(",\"nodes\":[", out);
	for (size_t i = 0; i < column->tree.count; i++) {
		const struct node *node = op_tally_key(&column->tree, i);
		struct op_count count = op_tally_row(&column->tree, i)->count;

		fprintf(out, "%s%" PRIu64 ",%zu,%" PRIu64 ",%" PRIu64, i ? "," : "", node->parent,
			node->function->index, count.samples, count.period);
	}
	fputs("]}", out);
}

static void print_header(FILE *out, const struct report *report)
{
	char *header = report_header(report), *rest = header, *line;

	fputs(",\n\"header\":[", out);
	while ((line = op_next_line(&rest)) && *line) {
		fputs(line == header ? "" : ",", out);
		op_put_json(out, line);
	}
	fputc(']', out);
	free(header);
}

static void print_warnings(FILE *out, const struct op_selection *selection)
{
	const char *comma = "";

	fputs(",\n\"warnings\":[", out);
	for (size_t i = 0; i < selection->profiles.count; i++) {
		const struct op_recording *recording = &selection->profiles.at[i]->recording;

		for (size_t j = 0; j < recording->notices.count; j++) {
			if (recording->notices.at[j].kind == OP_NOTICE_RUN)
				continue;
			fputs(comma, out);
			op_put_json(out, recording->notices.at[j].text);
			comma = ",";
		}
	}
	fputc(']', out);
}

void print_html(FILE *out, const struct report *report)
{
	const struct op_selection *selection = &report->selections[NEW];
	const struct op_recording *first = &selection->profiles.at[0]->recording;

	fprintf(out, "<!DOCTYPE html>\n%s<style>\n%s</style>\n", page_markup, page_style);
	fputs("<script type=\"application/json\" id=\"data\">{\"source\":", out);
	op_put_json(out, first->command_line ?: first->name);
	print_header(out, report);
	print_warnings(out, selection);
	print_functions(out, &report->functions);
	fputs(",\n\"columns\":[", out);
	for (size_t i = 0; i < report->columns.count; i++) {
		fputs(i ? "," : "", out);
		print_column(out, report, report->columns.at[i]);
	}
	fprintf(out, "]}</script>\n<script>\n%s</script>\n", page_script);
}
