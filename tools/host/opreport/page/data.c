// SPDX-License-Identifier: GPL-2.0
/* Writes the page's data: the columns, and the functions that they refer to. */
#include "tools/host/opreport/page/data.h"

#include "tools/host/opreport/model/describe.h"
#include "tools/host/opreport/page/about.h"
#include "tools/host/opreport/page/changed.h"

struct writer {
	struct json json;
	const struct report *report;
	const struct detail *detail;
	struct op_tally functions;	/* those in use; the page knows each by its row's number */
	struct data_counts counts;

	/* The column that is being written. */
	struct shares *shares;
	struct merged_column merged;
	uint64_t period_unit;
};

/* Starts an array on a new line. */
static void open_array(struct json *json, const char *key)
{
	json_break_line(json, 0);
	json_open(json, key, '[');
}

static void print_function_number(struct writer *writer, const struct function *function)
{
	json_uint(&writer->json, NULL, op_tally_find(&writer->functions, &function));
}

/* Returns the greatest common divisor of all periods, or 0 if the recording has none. */
static uint64_t find_period_unit(const struct merged_column *merged)
{
	uint64_t unit = 0;

	for (size_t i = 0; i < merged->cells.count; i++) {
		for (uint64_t period = merged->cells.at[i].count.period; period;) {
			uint64_t remainder = unit % period;

			unit = period;
			period = remainder;
		}
	}
	return unit;
}

static uint64_t weight_of(const struct writer *writer, struct op_count count)
{
	return writer->period_unit ? count.period / writer->period_unit : count.samples;
}

static void print_nodes(struct writer *writer)
{
	const struct op_tally *tree = &writer->merged.tree;

	open_array(&writer->json, "nodes");
	for (size_t i = 0; i < tree->count; i++) {
		const struct node *node = op_tally_key(tree, i);

		json_uint(&writer->json, NULL, i + 1 - node->parent);
		print_function_number(writer, node->function);
	}
	json_close(&writer->json, ']');
}

static void print_threads(struct writer *writer)
{
	size_t named = op_min(writer->merged.threads.count, writer->detail->max_threads);
	struct json *json = &writer->json;

	json_uint(json, "threadCount", writer->merged.threads.count);
	open_array(json, "threads");
	for (size_t i = 0; i < named; i++) {
		const struct timeline_thread *thread = writer->merged.threads.at[i];

		json_open(json, NULL, '[');
		json_int(json, NULL, (int32_t)thread->tid);
		json_string(json, NULL, thread->name);
		json_close(json, ']');
	}
	json_close(json, ']');
}

/* Writes the cells from @at on that differ only in their node. Returns the cell after them. */
static size_t print_moment(struct writer *writer, size_t at)
{
	const struct counted_cell *cells = writer->merged.cells.at;
	const struct cell *first = &cells[at].cell;
	struct json *json = &writer->json;
	uint32_t previous_node = 0;

	json_open(json, NULL, '[');
	json_uint(json, NULL, first->side);
	json_uint(json, NULL, first->thread);
	json_int(json, NULL, (int32_t)first->cpu);
	json_uint(json, NULL, first->slice);
	json_open(json, NULL, '[');
	for (; at < writer->merged.cells.count && !compare_moments(first, &cells[at].cell); at++) {
		json_uint(json, NULL, cells[at].cell.node - previous_node);
		json_uint(json, NULL, cells[at].count.samples);
		json_uint(json, NULL, weight_of(writer, cells[at].count));
		previous_node = cells[at].cell.node;
	}
	json_close(json, ']');
	json_close(json, ']');
	return at;
}

/* The page cannot add up a function's callees where they were merged, so it gets the sums. */
static void print_totals(struct writer *writer)
{
	struct shares *shares = writer->shares;
	const struct op_tally *functions = &shares->functions[NEW];

	open_array(&writer->json, "totals");
	for (size_t i = 0; i < functions->count; i++) {
		const struct function *function = function_in_row(functions, i);

		if (function_percent(shares, function) < writer->detail->min_function_percent)
			continue;
		print_function_number(writer, function);
		json_uint(&writer->json, NULL,
			  weight_of(writer, function_total(shares, function, NEW)));
	}
	json_close(&writer->json, ']');
}

static void print_function_list(struct writer *writer, const char *key,
				const struct function_list *list)
{
	open_array(&writer->json, key);
	for (size_t i = 0; i < list->items.count; i++)
		print_function_number(writer, list->items.at[i]);
	json_close(&writer->json, ']');
}

static void print_changed(struct writer *writer)
{
	struct changed changed =
		find_changed(writer->report, writer->shares->column, &writer->merged);
	struct json *json = &writer->json;

	json_open(json, "changed", '{');
	open_array(json, "nodes");
	for (size_t i = 0; i < changed.nodes.count; i++)
		json_uint(json, NULL, changed.nodes.at[i]);
	json_close(json, ']');
	print_function_list(writer, "shares", &changed.shares);
	print_function_list(writer, "costs", &changed.costs);
	json_close(json, '}');
	changed_free(&changed);
}

/*
 * Whether any stack has a caller, or says that its callers are missing. An inlined frame
 * proves nothing, since it is found from the sampled address alone.
 */
static bool has_call_chains(const struct column *column)
{
	for (size_t i = 0; i < column->tree.count; i++) {
		const struct node *node = op_tally_key(&column->tree, i);
		const struct node *parent =
			node->parent ? op_tally_key(&column->tree, node->parent - 1) : NULL;

		if (parent && parent->parent && !node->function->inlined)
			return true;
	}
	return false;
}

static void print_column(struct writer *writer, struct shares *shares)
{
	struct merged_column *merged = &writer->merged;
	struct json *json = &writer->json;

	merge_column(merged, shares, writer->detail);
	writer->shares = shares;
	writer->period_unit = find_period_unit(merged);
	writer->counts.nodes += merged->tree.count;
	writer->counts.cells += merged->cells.count;

	json_open(json, NULL, '{');
	json_string(json, "title", column_title(writer->report, shares->column));
	json_string(json, "event", shares->column->event->first->name);
	json_uint(json, "periodUnit", writer->period_unit);
	json_bool(json, "hasCallChains", has_call_chains(shares->column));
	json_uint(json, "mergedSamples", merged->merged_samples);
	json_bool(json, "lacksFunctions",
		  has_function_below(shares, writer->detail->min_function_percent));
	print_threads(writer);
	print_nodes(writer);
	open_array(json, "moments");
	for (size_t i = 0; i < merged->cells.count;)
		i = print_moment(writer, i);
	json_close(json, ']');
	if (writer->report->compares)
		print_changed(writer);
	else if (merged->merged_samples)
		print_totals(writer);
	json_close(json, '}');
	merged_column_free(merged);
}

static const char *kind_of(const struct function *function)
{
	if (function == &merged_frames)
		return "merged";
	if (!function->image)
		return strcmp(function->name, "[cut]") ? "label" : "cut";
	if (function->image->kind == OP_IMAGE_KERNEL || function->image->kind == OP_IMAGE_MODULE)
		return "kernel";
	if (!function->symbol)
		return "unnamed";
	return strstr(function->image->name, ".so") ? "library" : "program";
}

static void print_functions(struct json *json, const struct op_tally *functions)
{
	open_array(json, "functions");
	for (size_t i = 0; i < functions->count; i++) {
		const struct function *function = function_in_row(functions, i);

		open_array(json, NULL);
		json_string(json, NULL, short_frame_name(function));
		json_string(json, NULL, function->image_name);
		json_string(json, NULL, kind_of(function));
		json_uint(json, NULL, function->inlined);
		if (strcmp(frame_name(function), short_frame_name(function)) != 0)
			json_string(json, NULL, frame_name(function));
		json_close(json, ']');
	}
	json_close(json, ']');
}

struct data_counts print_page_data(FILE *out, const struct report *report, struct shares *shares,
				   const struct detail *detail)
{
	struct writer writer = {
		{ out, .compact = true, .embedded = true }, report, detail, OP_TALLY(uintptr_t),
	};
	struct json *json = &writer.json;

	json_open(json, NULL, '{');
	print_about(json, report);
	json_printf(json, "minFramePercent", "%g", detail->min_frame_percent);
	json_printf(json, "minFunctionPercent", "%g", detail->min_function_percent);
	json_uint(json, "sliceNs", (uint64_t)SHORTEST_SLICE_NS << detail->doublings);
	json_bool(json, "slicesMerged", detail->slices_merged);
	open_array(json, "columns");
	for (size_t i = 0; i < report->columns.count; i++)
		print_column(&writer, &shares[i]);
	json_close(json, ']');
	print_functions(json, &writer.functions);
	json_close(json, '}');
	op_tally_free(&writer.functions);
	return writer.counts;
}
