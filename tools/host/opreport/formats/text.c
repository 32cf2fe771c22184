// SPDX-License-Identifier: GPL-2.0
/*
 * The text format, in OProfile's layout. Scripts cut it by character position, so the
 * widths are fixed, unless the output is a terminal that is too narrow for them.
 */
#include <stdlib.h>
#include <unistd.h>

#include "tools/host/common/base/text.h"
#include "tools/host/common/shared_options.h"
#include "tools/host/common/short_names.h"
#include "tools/host/opreport/formats/format.h"
#include "tools/host/opreport/formats/text_changes.h"
#include "tools/host/opreport/formats/text_columns.h"
#include "tools/host/opreport/formats/text_images.h"
#include "tools/host/opreport/formats/text_symbols.h"
#include "tools/host/opreport/formats/text_tree.h"
#include "tools/host/opreport/model/describe.h"

#define ROOM_FOR_NAMES		26
#define ROOM_FOR_EXTRA		16
#define MAX_COLUMNS_ABREAST	64

static void print_header(FILE *out, const struct report *report)
{
	char *header = report_header(report), *rest = header, *line;

	while ((line = strsep(&rest, "\n")) && *line)
		op_put_wrapped(out, line);
	free(header);
	if (report->compares)
		print_changes(out, report);
}

/* Scripts search OProfile's lists for whole names, so in a file or pipe those lists keep them. */
static bool wants_short_names(FILE *out, const struct report_options *options)
{
	return isatty(fileno(out)) || options->tree || options->children || options->inlines ||
	       options->lines || op_shared.demangling == OP_DEMANGLE_SHORT;
}

static void begin_text(FILE *out, const struct report *report)
{
	bool shortens = wants_short_names(out, &report->options);

	if (shortens || report->compares)
		shorten_names(&report->functions, OP_SHORT_NAME_LIMIT);
	if (!report->options.no_header)
		print_header(out, report);
	if (!shortens)
		restore_whole_names(&report->functions);
}

static size_t columns_abreast(FILE *out, const struct report *report)
{
	const struct report_options *options = &report->options;
	size_t each = options->symbols ? symbol_column_width(report) : COLUMN_WIDTH;
	size_t extras = options->debug_info + options->show_address + options->symbols;
	size_t names = ROOM_FOR_NAMES + extras * ROOM_FOR_EXTRA, room = op_output_width(out);

	return room < names + each ? 1 : op_min((room - names) / each, MAX_COLUMNS_ABREAST);
}

/* Columns that do not fit side by side go into further tables. */
static void print_text(FILE *out, const struct report *report)
{
	size_t abreast = columns_abreast(out, report);

	begin_text(out, report);
	for (size_t first = 0; first < report->columns.count; first += abreast) {
		struct table table = {
			report, &report->columns.at[first],
			op_min(abreast, report->columns.count - first),
		};

		if (first)
			fputc('\n', out);
		if (report->options.symbols) {
			table_fill(&table, BY_SYMBOL);
			print_symbols(out, &table);
		} else {
			table_fill(&table, op_shared.merged & OP_AXIS_LIB ? BY_IMAGE : BY_APP);
			print_images(out, &table);
		}
		table_free(&table);
	}
}

const struct report_format text_format = {
	.name = "text",
	.print = print_text,
	.ignored_options = "",
	.is_for_people = true,
};

static void print_text_tree(FILE *out, const struct report *report)
{
	begin_text(out, report);
	print_trees(out, report);
}

const struct report_format tree_format = {
	.name = "--tree",
	.print = print_text_tree,
	.ignored_options = "acdgrsw",
	.needs_stacks = true,
	.shows_inlines = true,
	.is_for_people = true,
};
