// SPDX-License-Identifier: GPL-2.0
/* Writes the page's header, warnings, filters and list of events without samples. */
#include "tools/host/opreport/page/about.h"

#include <stdlib.h>

#include "tools/host/common/base/string_pool.h"
#include "tools/host/common/shared_options.h"
#include "tools/host/opreport/model/describe.h"
#include "tools/lib/base/file.h"

/* The line about whole stacks is left out: the page computes it for the samples on show. */
static void print_header(struct json *json, const struct report *report)
{
	char *header = report_header(report), *rest = header, *line;
	const char *stacks = describe_stacks(report) ?: "";

	json_open(json, "header", '[');
	while ((line = op_next_line(&rest)) && *line) {
		if (strcmp(line, stacks) != 0)
			json_string(json, NULL, line);
	}
	json_close(json, ']');
	free(header);
}

static void print_warnings(struct json *json, const struct op_recording *recording)
{
	for (size_t i = 0; i < recording->notices.count; i++) {
		if (recording->notices.at[i].kind != OP_NOTICE_RUN)
			json_string(json, NULL, recording->notices.at[i].text);
	}
}

static void print_event_names(struct json *json, const struct op_recording *recording)
{
	for (size_t i = 0; i < recording->columns.count; i++)
		json_string(json, NULL, recording->columns.at[i]->event->name);
}

/* Writes an array with what @print has to say about each recording, old ones included. */
static void print_for_recordings(struct json *json, const char *key, const struct report *report,
				 void (*print)(struct json *, const struct op_recording *))
{
	json_open(json, key, '[');
	for (enum side side = NEW; side < SIDES; side++) {
		const struct op_selection *selection = &report->selections[side];

		for (size_t i = 0; i < selection->profiles.count; i++)
			print(json, &selection->profiles.at[i]->recording);
	}
	json_close(json, ']');
}

static void print_symbol_filter(struct json *json, const char *option,
				const struct op_word_list *symbols)
{
	for (size_t i = 0; i < symbols->items.count; i++)
		json_string(json, NULL, op_keep(op_format("%s=%s", option, symbols->items.at[i])));
}

/* Writes each filter of one side as it would be typed. */
static void print_filters(struct json *json, const struct op_spec *spec)
{
	json_open(json, NULL, '[');
	if (spec->span.text)
		json_string(json, NULL, op_keep(op_format("--time=%s", spec->span.text)));
	for (enum op_tag tag = 0; tag < OP_TAGS; tag++) {
		const char *name = op_tag_name(tag == OP_TAG_BARE ? OP_TAG_IMAGE : tag);

		/* These choose recordings, not samples. */
		if (tag == OP_TAG_ARCHIVE || tag == OP_TAG_INPUT || tag == OP_TAG_SESSION ||
		    tag == OP_TAG_SESSION_EXCLUDE)
			continue;
		for (size_t i = 0; i < spec->values[tag].count; i++)
			json_string(json, NULL,
				    op_keep(op_format("%s:%s", name, spec->values[tag].at[i].text)));
	}
	print_symbol_filter(json, "--include-symbols", &op_shared.included);
	print_symbol_filter(json, "--exclude-symbols", &op_shared.excluded);
	if (op_shared.exclude_dependent)
		json_string(json, NULL, "--exclude-dependent");
	json_close(json, ']');
}

void print_about(struct json *json, const struct report *report)
{
	const struct op_recording *first = &report->selections[NEW].profiles.at[0]->recording;

	json_string(json, "source", first->command_line ?: first->name);
	json_bool(json, "compares", report->compares);
	json_bool(json, "cutsMarked", report->cuts_marked || report->cut_stacks);
	print_header(json, report);
	print_for_recordings(json, "warnings", report, print_warnings);
	print_for_recordings(json, "events", report, print_event_names);
	json_open(json, "filters", '[');
	print_filters(json, &report->selections[NEW].spec);
	print_filters(json, &report->selections[report->compares ? OLD : NEW].spec);
	json_close(json, ']');
}
