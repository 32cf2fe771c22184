// SPDX-License-Identifier: GPL-2.0
/* opreport: where the samples of a recording fell. */
#include <stdlib.h>
#include <unistd.h>

#include "tools/host/common/base/messages.h"
#include "tools/host/common/base/words.h"
#include "tools/host/common/options.h"
#include "tools/host/common/output.h"
#include "tools/host/common/shared_options.h"
#include "tools/host/common/short_names.h"
#include "tools/host/opreport/formats/format_list.h"
#include "tools/host/opreport/gate.h"
#include "tools/host/opreport/model/collect.h"
#include "tools/host/opreport/model/describe.h"
#include "tools/host/opreport/model/report.h"

static const struct report_format *format;
static struct report report = { .options.follow_recording = true };
static const char *output_path;
static char format_help[128];
static double gate_points = -1;		/* negative without --fail-above */

static void parse_format(const char *name)
{
	format = find_format(name);
}

static void parse_sort(const char *list)
{
	struct op_word_list words = {};

	op_add_words(&words, list);
	for (size_t i = 0; i < words.items.count; i++)
		op_push(&report.options.sort) = op_choose("sort", words.items.at[i],
			"sample, image, app-name, symbol, debug, vma");
	free(words.items.at);
}

static void parse_separate(const char *list)
{
	static const unsigned int axes[] = {
		0, OP_AXIS_CPU, OP_AXIS_TID | OP_AXIS_TGID, OP_AXIS_TGID,
	};
	struct op_word_list words = {};

	op_add_words(&words, list);
	for (size_t i = 0; i < words.items.count; i++)
		report.options.separated |=
			axes[op_choose("separate", words.items.at[i], "none, cpu, thread, process")];
	report.options.follow_recording = false;
	free(words.items.at);
}

/* OProfile had --xml. Fail now: if we printed text instead, the XML parser would fail later. */
static void refuse_xml(const char *unused __attribute__((unused)))
{
	op_die_usage("--xml has no effect, as there is no XML output; use --format=json");
}

static void show_inlines(const char *unused __attribute__((unused)))
{
	report.options.inlines = true;
	report.options.no_inlines = false;
}

static void parse_tree(const char *kind)
{
	report.options.tree = TREE_OF_CALLEES + op_choose("tree", kind ?: "callees", "callees, callers");
}

static void parse_weight(const char *weight)
{
	report.options.weight_given = true;
	report.options.weigh_by_period = op_choose("weight", weight, "samples, period");
}

static void parse_gate(const char *points)
{
	gate_points = op_parse_percent("fail-above", points);
}

static const struct op_option options[] = {
	{ "symbols", 'l', NULL, "list symbols, not images", .flag = &report.options.symbols },
	{ "callgraph", 'c', NULL, "show each symbol's callers and callees",
	  .flag = &report.options.callgraph },
	{ "children", 0, NULL, "add each symbol's share with its callees",
	  .flag = &report.options.children },
	{ "tree", 0, "callers", "show the call tree, from the roots or the leaves",
	  .parse = parse_tree, .argument_is_optional = true },
	{ "lines", 0, NULL, "list source lines", .flag = &report.options.lines },
	{ "details", 'd', NULL, "show each symbol's addresses", .flag = &report.options.details },
	{ "debug-info", 'g', NULL, "add source files and lines",
	  .flag = &report.options.debug_info },
	{ "show-address", 'w', NULL, "add each symbol's address",
	  .flag = &report.options.show_address },
	{ "accumulated", 'a', NULL, "add running totals", .flag = &report.options.accumulated },
	{ "global-percent", '%', NULL, "give all percentages as shares of the whole",
	  .flag = &report.options.global_percent },
	{ "long-filenames", 'f', NULL, "show whole paths", .flag = &report.options.long_filenames },
	{ "inline", 0, NULL, "show inlined functions as frames", .parse = show_inlines },
	{ "no-inline", 0, NULL, "count them in the function that holds them",
	  .flag = &report.options.no_inlines },
	{ "separate", 0, "LIST", "a column for each cpu, thread or process",
	  .parse = parse_separate },
	{ "sort", 's', "LIST", "by sample, image, app-name, symbol, debug or vma",
	  .parse = parse_sort },
	{ "reverse-sort", 'r', NULL, "reverse the order", .flag = &report.options.reverse },
	{ "no-header", 'n', NULL, "leave out the header", .flag = &report.options.no_header },
	{ "format", 0, "FORMAT", format_help, .parse = parse_format },
	{ "weight", 0, "WEIGHT", "what folded stacks count: samples or period",
	  .parse = parse_weight },
	{ "fail-above", 0, "POINTS", "exit with 3 if a share grew by more, beyond noise",
	  .parse = parse_gate },
	{ "output-file", 'o', "FILE", "write to FILE", .text = &output_path },
	{ "xml", 'X', NULL, "refused; use --format=json", .parse = refuse_xml },
	{}
};

static const struct op_command command = {
	.usage = "[OPTION]... [SPECIFICATION]... [{ OLD } { NEW }]",
	.summary = "Shows where the samples of a recording fell. A specification narrows it:\n"
		   "an image, or image:, image-exclude:, lib-image:, event:, count:, unit-mask:,\n"
		   "tgid:, tid:, comm:, cpu:, time:, session:, session-exclude:, archive: or input:\n"
		   "and a value.\n"
		   "Example: opreport -l --session-dir=board/oprofile_data --root=sysroot",
	.options = options,
	.filters = "ietmxD",
};

static bool format_ignores(char letter)
{
	return letter && strchr(format->ignored_options, letter);
}

static bool has_no_effect(const struct op_option *option)
{
	if (option->flag == &report.options.children || option->flag == &report.options.lines)
		return format->needs_stacks || format->take_stack;
	return format_ignores(option->letter);
}

static void drop_ignored_options(void)
{
	for (const struct op_option *option = options; option->name; option++) {
		if (!option->flag || !*option->flag || !has_no_effect(option))
			continue;
		op_warn("--%s has no effect on %s output", option->name, format->name);
		*option->flag = false;
	}
	if (report.options.sort.count && format_ignores('s'))
		op_warn("--sort has no effect on %s output", format->name);
	if (op_shared.threshold > 0 && format_ignores('t'))
		op_warn("--threshold has no effect on %s output", format->name);
	if (report.options.weight_given && format != &folded_format)
		op_warn("--weight has no effect on %s output", format->name);
	if (report.options.inlines && format->take_stack)
		op_warn("--inline has no effect on %s output; its viewers have their own option",
			format->name);
}

static void refuse_conflicts(const struct report_options *chosen)
{
	int views = chosen->callgraph + chosen->details + chosen->children + chosen->lines;

	if (chosen->callgraph && chosen->details)
		op_die_usage("give --callgraph or --details, not both");
	if (views > 1)
		op_die_usage("give only one of --callgraph, --details, --children and --lines");
	if (report.compares && views)
		op_die_usage("a comparison lists symbols, without -c, -d, --children or --lines");
	if (report.compares && chosen->stacks && !format->compares_stacks)
		op_die_usage("%s output cannot hold a comparison", format->name);
	if (!report.compares && gate_points >= 0)
		op_die_usage("--fail-above needs a comparison: { OLD } { NEW }");
	if (format->is_binary && isatty(STDOUT_FILENO) && !output_path)
		op_die_usage("%s output is binary; name a file with --output-file", format->name);
}

/* Turns on the options that others imply, and refuses combinations that cannot work. */
static void settle_options(struct report_options *chosen)
{
	bool picks_symbols = op_shared.included.items.count || op_shared.excluded.items.count;

	if (chosen->tree && format != &text_format)
		op_die_usage("--tree is text; for whole stacks in a file, use --format=folded");
	if (chosen->tree)
		format = &tree_format;
	drop_ignored_options();
	chosen->stacks = format->needs_stacks || format->take_stack;
	report.take_stack = format->take_stack;
	chosen->timeline = format->needs_timeline;
	chosen->callgraph &= !chosen->stacks;
	refuse_conflicts(chosen);
	chosen->inlines = !chosen->no_inlines &&
			  (chosen->inlines || chosen->lines || format->shows_inlines);
	chosen->debug_info |= chosen->lines;
	chosen->show_address |= chosen->details;
	chosen->symbols |= chosen->callgraph || chosen->debug_info || chosen->show_address ||
			   chosen->accumulated || chosen->inlines || chosen->children ||
			   report.compares || picks_symbols;
	chosen->follow_recording &= format->is_for_people && !report.compares;
	/* A function that -i picks out would otherwise be 100% of both profiles, and always pass. */
	chosen->global_percent |= gate_points >= 0 && picks_symbols;
}

static void select_samples(int count, char **operands)
{
	struct op_selection selections[SIDES] = {};

	report.compares = op_select(selections, SIDES, count, operands) == SIDES;
	report.selections[NEW] = selections[report.compares];
	report.selections[OLD] = selections[!report.compares];
}

static bool has_rows(void)
{
	for (size_t i = 0; i < report.columns.count; i++) {
		if (report.columns.at[i]->places[NEW].count)
			return true;
	}
	return false;
}

static void print_remarks(bool header_shown)
{
	const char *stacks = describe_stacks(&report);

	if (!report.columns.count)
		op_warn("warning: the recording holds no samples");
	else if (!has_rows())
		op_warn("warning: --include-symbols and --exclude-symbols leave no sample");
	else if (stacks && !header_shown)
		op_warn("%s", stacks);
	else if (!stacks && report.stacks)
		op_warn("warning: the recording has no call chains; record with operf -g or opcontrol --callgraph=DEPTH");
}

int main(int argc, char **argv)
{
	bool header_shown;
	int operand, status = EXIT_SUCCESS;
	FILE *out;

	format = default_format();
	snprintf(format_help, sizeof(format_help), "%s", format_names(" or "));
	operand = op_parse_options(&command, argc, argv);
	select_samples(argc - operand, argv + operand);
	settle_options(&report.options);
	report_collect(&report);
	if (op_shared.demangling == OP_DEMANGLE_SHORT)
		shorten_names(&report.functions, OP_SHORT_NAME_LIMIT);

	out = op_open_output(output_path);
	format->print(out, &report);
	op_close_output(out);
	if (gate_points >= 0)
		status = run_gate(&report, gate_points);

	header_shown = format->is_for_people && !report.options.no_header;
	op_end_selection(&report.selections[OLD], header_shown);
	op_end_selection(&report.selections[NEW], header_shown);
	print_remarks(header_shown);
	report_free(&report);
	return status;
}
