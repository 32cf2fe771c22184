// SPDX-License-Identifier: GPL-2.0
/* Adds up samples. Memory grows with the distinct places and stacks, not with the samples. */
#include "tools/host/opreport/model/collect.h"

#include <stdlib.h>

#include "tools/host/common/base/messages.h"
#include "tools/host/common/shared_options.h"
#include "tools/host/opreport/model/inlines.h"
#include "tools/host/opreport/model/report.h"

#define CUT_MARK	"[cut]"

/*
 * Each column is entered twice: under the report's event, which joins recordings, and
 * under the recording's own event, which a sample can look up directly.
 */
struct column_key {
	const void *event;		/* a struct event, or the struct op_column of one */
	uint32_t cpu, tgid;
	uint64_t tid;
};

/* A frame as the report shows it. Inlined frames share the address of the frame that holds them. */
struct shown_frame {
	struct function *function;
	uint64_t vaddr;
};

struct collector {
	struct report *report;
	enum side side;
	struct op_profile *profile;
	struct op_tally columns;	/* each stamp points to a struct column */
	struct column_key last_key;
	struct column *last_column;
	struct op_stack stack;
	struct inlines inlines;

	OP_VEC(struct shown_frame) frames;	/* of the stack, the leaf first */
	/*
	 * The rows of the last stack's calls, by their distance from its root. The next stack
	 * mostly has the same calls there, and then needs no look-up.
	 */
	OP_VEC(size_t) last_calls;
	uint64_t stamp;
};

static bool is_same_event(const struct report *report, const struct op_event *a,
			  const struct op_event *b)
{
	bool same_name = !strcmp(a->name, b->name);
	bool same_code = a->attr.type == b->attr.type && a->attr.config == b->attr.config;

	if (a->attr.exclude_kernel != b->attr.exclude_kernel ||
	    a->attr.exclude_user != b->attr.exclude_user)
		return false;
	if (same_name && a->unit_mask != b->unit_mask)
		return op_shared.merged & OP_AXIS_UNIT_MASK;
	/* In a comparison the name is enough: the code may differ between machines or back ends. */
	return same_name && (same_code || report->compares);
}

static struct event *event_of(struct report *report, const struct op_event *recorded)
{
	struct event *event;

	for (size_t i = 0; i < report->events.count; i++) {
		if (is_same_event(report, report->events.at[i]->first, recorded))
			return report->events.at[i];
	}
	event = op_alloc(1, sizeof(*event));
	event->first = recorded;
	op_push(&report->events) = event;
	return event;
}

static uint64_t *column_slot(struct collector *collector, const struct column_key *key)
{
	size_t number = op_tally_find(&collector->columns, key);

	return &op_tally_row(&collector->columns, number)->stamp;
}

static struct column *add_column(struct collector *collector, struct column_key key,
				 const struct op_record *record)
{
	struct event *event = event_of(collector->report, record->event->column->event);
	struct column *column;
	uint64_t *slot;

	key.event = event;
	slot = column_slot(collector, &key);
	if (*slot)
		return (struct column *)(uintptr_t)*slot;
	column = op_alloc(1, sizeof(*column));
	*column = (struct column){
		.event = event, .cpu = key.cpu, .tgid = key.tgid, .tid = key.tid,
		.places = { OP_TALLY(struct place), OP_TALLY(struct place) },
		.calls = OP_TALLY(struct call),
		.with_callees = OP_TALLY(struct place),
		.tree = OP_TALLY(struct node),
	};
	*slot = (uintptr_t)column;
	op_push(&collector->report->columns) = column;
	return column;
}

static struct column *column_of(struct collector *collector, const struct op_record *record)
{
	unsigned int separated = collector->report->options.separated;
	const struct column_key *last = &collector->last_key;
	struct column_key key = {
		.event = record->event->column,
		.cpu = separated & OP_AXIS_CPU ? record->cpu : 0,
		.tgid = separated & OP_AXIS_TGID ? record->pid : 0,
		.tid = separated & OP_AXIS_TID ? record->tid : 0,
	};
	struct column *column;

	if (collector->last_column && key.event == last->event &&
	    (!separated || !memcmp(&key, last, sizeof(key))))
		return collector->last_column;
	column = (struct column *)(uintptr_t)*column_slot(collector, &key);
	if (!column) {
		column = add_column(collector, key, record);
		*column_slot(collector, &key) = (uintptr_t)column;
	}
	collector->last_key = key;
	collector->last_column = column;
	return column;
}

static struct function *const *functions_at(struct collector *collector,
					    const struct op_frame *frame)
{
	return inlines_at(&collector->inlines, &collector->report->functions,
			  &collector->profile->images, frame);
}

static void show_frame(struct collector *collector, const struct op_frame *frame)
{
	struct report *report = collector->report;

	if (report->options.inlines) {
		for (struct function *const *at = functions_at(collector, frame); *at; at++)
			op_push(&collector->frames) = (struct shown_frame){ *at, frame->vaddr };
		return;
	}
	op_push(&collector->frames) = (struct shown_frame){
		function_of(&report->functions, &collector->profile->images, frame), frame->vaddr,
	};
}

static void show_stack(struct collector *collector)
{
	collector->frames.count = 0;
	for (size_t depth = 0; depth < collector->stack.frames.count; depth++)
		show_frame(collector, &collector->stack.frames.at[depth]);
	if (collector->stack.cut)
		op_push(&collector->frames) =
			(struct shown_frame){ label_of(&collector->report->functions, CUT_MARK) };
}

static bool is_call(const struct column *column, size_t row, const struct call *call)
{
	const struct call *known = row < column->calls.count ? op_tally_key(&column->calls, row) : NULL;

	return known && known->callee == call->callee && known->caller == call->caller &&
	       known->app == call->app;
}

static void add_calls(struct collector *collector, struct column *column,
		      const struct place *place, struct op_count count)
{
	struct call call = { place->app, place->function };
	size_t frames = collector->frames.count;

	collector->stamp++;
	while (collector->last_calls.count < frames)
		op_push(&collector->last_calls) = 0;
	for (size_t depth = 1; depth < frames; depth++) {
		size_t *row = &collector->last_calls.at[frames - depth];

		call.callee = call.caller;
		call.caller = collector->frames.at[depth].function;
		if (!is_call(column, *row, &call))
			*row = op_tally_find(&column->calls, &call);
		op_tally_add_once(&column->calls, *row, count, collector->stamp);
	}
}

/* Counts the sample once for each function in its stack. The mark of a cut is no function. */
static void add_to_each(struct collector *collector, struct column *column, const char *app,
			struct op_count count)
{
	collector->stamp++;
	for (size_t depth = 0; depth < collector->frames.count - collector->stack.cut; depth++) {
		struct place place = { app, collector->frames.at[depth].function };

		op_tally_add_once(&column->with_callees, op_tally_find(&column->with_callees, &place),
				  count, collector->stamp);
	}
}

/* Finds or adds a child of @parent in the tree. Nodes are given as their index plus one. */
static uint64_t descend(struct column *column, uint64_t parent, struct function *function,
			uint64_t vaddr)
{
	return op_tally_find(&column->tree, &(struct node){ parent, function, vaddr }) + 1;
}

static void add_stack(struct collector *collector, struct column *column, const char *app,
		      const struct op_record *record)
{
	struct report *report = collector->report;
	uint64_t node = descend(column, 0, label_of(&report->functions, app ?: "all"), 0);
	struct op_count count = op_count_of(record);

	for (size_t depth = collector->frames.count; depth--;)
		node = descend(column, node, collector->frames.at[depth].function,
			       report->options.debug_info ? collector->frames.at[depth].vaddr : 0);
	if (report->options.timeline)
		timeline_add(&column->timeline, record,
			     op_elapsed(&report->selections[collector->side].times, record->time),
			     node, collector->side);
	if (collector->side == NEW) {
		op_count_add(&op_tally_row(&column->tree, node - 1)->count, count);
		return;
	}
	while (column->old_tree.count < node)
		op_push(&column->old_tree) = (struct op_count){};
	op_count_add(&column->old_tree.at[node - 1], count);
}

static void add_callers(struct collector *collector, struct column *column,
			const struct place *place, const struct op_record *record)
{
	struct report *report = collector->report;
	struct op_count count = op_count_of(record);

	op_profile_stack(collector->profile, record, &collector->stack);
	report->stacks += count.samples;
	report->cut_stacks += collector->stack.cut ? count.samples : 0;
	report->deep_stacks += collector->stack.frames.count > 1 ? count.samples : 0;
	report->cuts_marked |= record->event->backend || record->sample.stack.left;
	if (report->take_stack) {
		report->take_stack(column->event, record, &collector->stack,
				   &report->selections[collector->side].times);
		return;
	}
	show_stack(collector);
	if (report->options.stacks)
		add_stack(collector, column, place->app, record);
	else if (report->options.children)
		add_to_each(collector, column, place->app, count);
	else
		add_calls(collector, column, place, count);
}

/*
 * Sets @function to the function in which a sample fell, and returns whether -i and -e
 * let the sample through. They may name an inlined function, or one that holds it.
 */
static bool find_leaf(struct collector *collector, const struct op_frame *leaf,
		      struct function **function)
{
	struct function *const *at;
	bool wanted = false;

	if (!collector->report->options.inlines) {
		*function = function_of(&collector->report->functions, &collector->profile->images,
					leaf);
		return (*function)->wanted;
	}
	at = functions_at(collector, leaf);
	for (*function = *at; *at; at++) {
		if ((*at)->excluded)
			return false;
		wanted |= (*at)->wanted;
	}
	return wanted;
}

static void settle(const struct unsettled *unsettled)
{
	if (unsettled->places)
		op_count_add(&op_tally_row(unsettled->places, unsettled->row)->count,
			     unsettled->count);
}

/*
 * A function's samples mostly share one place. They are summed in the function until that
 * changes, since a look-up in a large tally misses the CPU's cache twice.
 */
static void add_to_place(struct op_tally *places, const struct place *place, struct op_count count)
{
	struct unsettled *unsettled = &place->function->unsettled;

	if (unsettled->places != places || unsettled->app != place->app ||
	    unsettled->vaddr != place->vaddr) {
		settle(unsettled);
		*unsettled = (struct unsettled){
			places, place->app, place->vaddr, op_tally_find(places, place),
		};
	}
	op_count_add(&unsettled->count, count);
}

static void add_sample(struct collector *collector, const struct op_record *record,
		       const struct op_frame *leaf)
{
	struct report *report = collector->report;
	const struct report_options *options = &report->options;
	const struct op_process *process = record->thread->process;
	struct column *column = column_of(collector, record);
	struct op_count count = op_count_of(record);
	struct place place = { .vaddr = options->details || options->lines ? leaf->vaddr : 0 };
	bool wanted = find_leaf(collector, leaf, &place.function);

	op_count_add(&column->event->total[collector->side], count);
	if (report->compares && count.samples)
		column->event->squared_periods[collector->side] +=
			(double)count.period * (double)count.period / (double)count.samples;
	if (!wanted && !counts_every_sample(options))
		return;
	if (!(op_shared.merged & OP_AXIS_LIB))
		place.app = op_process_app(process, options->long_filenames);
	if (place.app && report->functions.by_name)
		place.app = label_of(&report->functions, place.app)->name;
	column->task_name = options->separated & OP_AXIS_TID ? record->thread->comm : process->comm;
	op_count_add(&column->total[collector->side], count);
	add_to_place(&column->places[collector->side], &place, count);
	if (options->stacks || counts_every_sample(options))
		add_callers(collector, column, &place, record);
}

/*
 * Decides what to separate. Called at the first sample, since only then has the reader
 * seen the note that holds the recorder's --separate.
 */
static void choose_axes(struct report_options *options, const struct op_selection *selection)
{
	const char *noted = op_recording_note(&selection->profile->recording, OP_NOTE_SEPARATE);

	if (options->follow_recording && noted && strstr(noted, "cpu"))
		options->separated |= OP_AXIS_CPU;
	if (options->follow_recording && noted && strstr(noted, "thread"))
		options->separated |= OP_AXIS_TID | OP_AXIS_TGID;
	if (op_spec_lists(&selection->spec, OP_TAG_CPU, "all", 0))
		options->separated |= OP_AXIS_CPU;
	if (op_spec_lists(&selection->spec, OP_TAG_TGID, "all", 0))
		options->separated |= OP_AXIS_TGID;
	if (op_spec_lists(&selection->spec, OP_TAG_TID, "all", 0))
		options->separated |= OP_AXIS_TID | OP_AXIS_TGID;
	options->separated &= ~op_shared.merged;
}

static void collect_side(struct collector *collector, enum side side)
{
	struct op_selection *selection = &collector->report->selections[side];
	struct op_record record;
	struct op_frame leaf;

	collector->side = side;
	while (op_next_selected(selection, &record, &leaf)) {
		if (!collector->profile)
			choose_axes(&collector->report->options, selection);
		collector->profile = selection->profile;
		add_sample(collector, &record, &leaf);
	}
}

/* Orders events as the recording lists them, not by which had the first sample. */
static int compare_events(const void *first, const void *second)
{
	const struct event *a = *(struct event *const *)first, *b = *(struct event *const *)second;

	return op_compare(a->first->index, b->first->index) ?:
	       strcmp(a->first->name, b->first->name);
}

static int compare_columns(const void *first, const void *second)
{
	const struct column *a = *(struct column *const *)first;
	const struct column *b = *(struct column *const *)second;

	return op_compare(a->event->index, b->event->index) ?: op_compare(a->tgid, b->tgid) ?:
	       op_compare(a->tid, b->tid) ?: op_compare(a->cpu, b->cpu);
}

static void check_comparable(const struct report *report)
{
	for (size_t i = 0; i < report->events.count; i++) {
		const struct event *event = report->events.at[i];

		if (event->total[OLD].samples && event->total[NEW].samples)
			return;
	}
	op_die("the two profiles cannot be compared: no event has samples in both");
}

void report_collect(struct report *report)
{
	struct collector collector = {
		report, .columns = OP_TALLY(struct column_key), .inlines = NO_INLINES,
	};
	const struct report_options *options = &report->options;

	report->functions.long_filenames = options->long_filenames;
	report->functions.names_only = report->compares;
	report->functions.by_name = report->compares || report->selections[NEW].paths.count > 1;
	report->functions.by_build = options->details || options->lines ||
				     (options->stacks && options->debug_info);
	collect_side(&collector, NEW);
	if (report->compares) {
		collect_side(&collector, OLD);
		check_comparable(report);
	}
	for (size_t i = 0; i < report->functions.all.count; i++)
		settle(&report->functions.all.at[i]->unsettled);
	op_tally_free(&collector.columns);
	free(collector.stack.frames.at);
	free(collector.frames.at);
	free(collector.last_calls.at);
	inlines_free(&collector.inlines);

	op_sort(report->events.at, report->events.count, sizeof(struct event *), compare_events);
	for (size_t i = 0; i < report->events.count; i++)
		report->events.at[i]->index = i;
	op_sort(report->columns.at, report->columns.count, sizeof(struct column *),
		compare_columns);
}

void report_free(struct report *report)
{
	for (size_t i = 0; i < report->columns.count; i++) {
		struct column *column = report->columns.at[i];

		op_tally_free(&column->places[NEW]);
		op_tally_free(&column->places[OLD]);
		op_tally_free(&column->calls);
		op_tally_free(&column->with_callees);
		op_tally_free(&column->tree);
		free(column->old_tree.at);
		timeline_free(&column->timeline);
		free(column);
	}
	while (report->events.count)
		free(report->events.at[--report->events.count]);
	free(report->columns.at);
	free(report->events.at);
	free(report->options.sort.at);
	functions_free(&report->functions);
}
