// SPDX-License-Identifier: GPL-2.0
/* Prints a call tree with one line for each branch, indented by its depth. */
#include "tools/host/opreport/formats/text_tree.h"

#include <inttypes.h>
#include <stdlib.h>

#include "tools/host/common/base/string_pool.h"
#include "tools/host/common/base/text.h"
#include "tools/host/common/shared_options.h"
#include "tools/host/common/short_names.h"
#include "tools/host/opreport/formats/text_columns.h"
#include "tools/host/opreport/model/call_tree.h"
#include "tools/host/opreport/model/describe.h"

#define HEADING		"samples  total %  self %   "
#define INDENT		2
/* Beyond the deepest indentation, a line gives its depth as a number: "[123] ". */
#define DEPTH_WIDTH	6
#define MAX_DEPTH	256

struct printer {
	FILE *out;
	size_t room;			/* SIZE_MAX unless on a terminal */
	size_t max_depth;		/* that is shown by indentation */
	struct op_count whole;
};

static void print_line(const struct printer *printer, const struct branch *branch, size_t depth,
		       const char *name)
{
	size_t used = fprintf(printer->out, "%-8" PRIu64 " %7s  %7s  %*s", branch->total.samples,
			      percent_text(op_percent(branch->total, printer->whole)).text,
			      percent_text(op_percent(branch->self, printer->whole)).text,
			      (int)op_min(depth, printer->max_depth) * INDENT, "");

	if (depth > printer->max_depth)
		used += fprintf(printer->out, "[%zu] ", depth);
	op_put_clipped(printer->out, name, printer->room - op_min(used, printer->room));
	fputc('\n', printer->out);
}

/* Sums up @first and its later siblings, which are all below the threshold, in one line. */
static void print_small_branches(const struct printer *printer, const struct branch *first,
				 size_t depth)
{
	struct branch sum = {};
	size_t count = 0;

	for (; first; first = first->next_sibling, count++) {
		op_count_add(&sum.total, first->total);
		op_count_add(&sum.self, first->self);
	}
	print_line(printer, &sum, depth, op_keep(op_format("(%zu below the threshold)", count)));
}

static void print_tree(const struct printer *printer, const struct branch *trunk)
{
	const struct branch *parent = trunk, *branch = trunk->first_child;
	size_t depth = 0;

	while (branch || parent != trunk) {
		if (!branch) {
			branch = parent->next_sibling;
			parent = parent->parent;
			depth--;
		} else if (op_percent(branch->total, printer->whole) < op_shared.threshold) {
			print_small_branches(printer, branch, depth);
			branch = NULL;
		} else {
			print_line(printer, branch, depth++, marked_frame_name(branch->function));
			parent = branch;
			branch = branch->first_child;
		}
	}
}

/* On a terminal, names get two thirds of the room after the numbers, and indentation the rest. */
static void fit(struct printer *printer, const struct report *report)
{
	size_t left = printer->room - op_min(strlen(HEADING) + DEPTH_WIDTH, printer->room);
	size_t for_names = op_min(left - left / 3, OP_SHORT_NAME_LIMIT);

	printer->max_depth = op_min((left - for_names) / INDENT, MAX_DEPTH);
	shorten_names(&report->functions, for_names - op_min(strlen(INLINED_MARK), for_names));
}

void print_trees(FILE *out, const struct report *report)
{
	struct printer printer = { out, op_output_width(out), MAX_DEPTH };
	bool from_leaves = report->options.tree == TREE_OF_CALLERS;

	if (printer.room != SIZE_MAX)
		fit(&printer, report);
	for (size_t i = 0; i < report->columns.count; i++) {
		const struct column *column = report->columns.at[i];
		struct branch *trunk = call_tree_of(column, from_leaves);

		fputs(i ? "\n" : "", out);
		if (report->columns.count > 1)
			op_put_wrapped(out, column_title(report, column));
		fprintf(out, "%ssymbol, then its %s\n", HEADING, from_leaves ? "callers" : "callees");
		printer.whole = report_total(report, column, NEW);
		print_tree(&printer, trunk);
		free(trunk);
	}
}
