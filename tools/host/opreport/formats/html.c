// SPDX-License-Identifier: GPL-2.0
/*
 * The HTML format: one page that needs no other file. Names from the recording enter
 * the page only as JSON data, which page.js displays, so they cannot become markup.
 */
#include <stdlib.h>

#include "tools/common/json.h"
#include "tools/host/opreport/formats/embed.h"
#include "tools/host/opreport/formats/format.h"
#include "tools/host/opreport/model/describe.h"
#include "tools/host/opreport/model/report.h"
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

/* Starts one of the arrays of the page's data, on a new line. */
static void open_array(struct json *json, const char *key)
{
	json_break_line(json, 0);
	json_open(json, key, '[');
}

static void print_functions(struct json *json, const struct functions *functions)
{
	open_array(json, "functions");
	for (size_t i = 0; i < functions->all.count; i++) {
		const struct function *function = functions->all.at[i];

		if (i)
			json_break_line(json, 0);
		json_open(json, NULL, '[');
		json_string(json, NULL, frame_name(function));
		json_string(json, NULL, function->image_name);
		json_string(json, NULL, kind_of(function));
		json_close(json, ']');
	}
	json_close(json, ']');
}

/* The tree is one flat array, with four numbers a node: parent, function, samples, period. */
static void print_column(struct json *json, const struct report *report,
			 const struct column *column)
{
	json_break_line(json, 0);
	json_open(json, NULL, '{');
	json_string(json, "title", column_title(report, column));
	json_open(json, "nodes", '[');
	for (size_t i = 0; i < column->tree.count; i++) {
		const struct node *node = op_tally_key(&column->tree, i);
		struct op_count count = op_tally_row(&column->tree, i)->count;

		json_uint(json, NULL, node->parent);
		json_uint(json, NULL, node->function->index);
		json_uint(json, NULL, count.samples);
		json_uint(json, NULL, count.period);
	}
	json_close(json, ']');
	json_close(json, '}');
}

static void print_header(struct json *json, const struct report *report)
{
	char *header = report_header(report), *rest = header, *line;

	open_array(json, "header");
	while ((line = op_next_line(&rest)) && *line)
		json_string(json, NULL, line);
	json_close(json, ']');
	free(header);
}

static void print_warnings(struct json *json, const struct op_selection *selection)
{
	open_array(json, "warnings");
	for (size_t i = 0; i < selection->profiles.count; i++) {
		const struct op_recording *recording = &selection->profiles.at[i]->recording;

		for (size_t j = 0; j < recording->notices.count; j++) {
			if (recording->notices.at[j].kind != OP_NOTICE_RUN)
				json_string(json, NULL, recording->notices.at[j].text);
		}
	}
	json_close(json, ']');
}

static void print_data(FILE *out, const struct report *report)
{
	const struct op_selection *selection = &report->selections[NEW];
	const struct op_recording *first = &selection->profiles.at[0]->recording;
	struct json json = { out, .compact = true, .embedded = true };

	json_open(&json, NULL, '{');
	json_string(&json, "source", first->command_line ?: first->name);
	print_header(&json, report);
	print_warnings(&json, selection);
	print_functions(&json, &report->functions);
	open_array(&json, "columns");
	for (size_t i = 0; i < report->columns.count; i++)
		print_column(&json, report, report->columns.at[i]);
	json_close(&json, ']');
	json_close(&json, '}');
}

static void print_html(FILE *out, const struct report *report)
{
	fprintf(out, "<!DOCTYPE html>\n%s<style>\n%s</style>\n", page_markup, page_style);
	fputs("<script type=\"application/json\" id=\"data\">", out);
	print_data(out, report);
	fprintf(out, "</script>\n<script>\n%s</script>\n", page_script);
}

const struct report_format html_format = {
	.name = "html",
	.print = print_html,
	.ignored_options = "%adgnrstw",
	.needs_stacks = true,
	.shows_inlines = true,
};
