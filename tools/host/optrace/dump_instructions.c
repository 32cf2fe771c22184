// SPDX-License-Identifier: GPL-2.0
/* optrace dump instructions: which items are listed, and in what order. */
#include <stdlib.h>

#include "tools/common/json.h"
#include "tools/host/common/base/messages.h"
#include "tools/host/common/options.h"
#include "tools/host/common/output.h"
#include "tools/host/optrace/bundle_span.h"
#include "tools/host/optrace/listing.h"
#include "tools/host/optrace/operands.h"
#include "tools/host/optrace/profile_io.h"
#include "tools/host/optrace/subcommands.h"

#define DEFAULT_COUNT	20
#define NO_ID		UINT64_MAX

static struct listing listing;
static struct bundle_span span;
static uint64_t count = DEFAULT_COUNT, skip, first_id = NO_ID;
static bool forwards, with_events, wants_all, pretty_json;
static const char *output_path;

static void parse_count(const char *text)
{
	count = parse_number("--count", text, INT64_MAX);
}

static void parse_skip(const char *text)
{
	skip = parse_number("--skip", text, INT64_MAX);
}

static void parse_id(const char *text)
{
	first_id = parse_number("--id", text, INT64_MAX);
}

static const struct op_option options[] = {
	{ "forwards", 'f', NULL, "start at the oldest item, not the newest", .flag = &forwards },
	{ "count", 'c', "N", "list N instructions, not 20", .parse = parse_count },
	{ "all", 'a', NULL, "list every instruction", .flag = &wants_all },
	{ "skip", 's', "N", "first pass over N items of any kind", .parse = parse_skip },
	{ "id", 'i', "ID", "start at this item", .parse = parse_id },
	{ "events", 'e', NULL, "list events too", .flag = &with_events },
	{ "tsc", 't', NULL, "show time stamps", .flag = &listing.with_tsc },
	{ "raw", 'r', NULL, "show addresses only", .flag = &listing.raw },
	{ "json", 'j', NULL, "write JSON on one line", .flag = &listing.as_json },
	{ "pretty-json", 'J', NULL, "write indented JSON", .flag = &pretty_json },
	{ "file", 'F', "FILE", "write to FILE", .text = &output_path },
	{}
};

static const struct op_command command = {
	.usage = "dump instructions --input=BUNDLE [OPTION]... [TID... | all]",
	.summary = "Lists the instructions that threads of an Intel PT bundle ran.",
	.options = options,
};

static bool is_shown(const struct op_pt_item *item)
{
	return item->kind != OP_PT_EVENT || with_events;
}

/* This and list_backwards() return true if they reached the end of the trace. */
static bool list_forwards(struct op_pt_decoder *decoder)
{
	uint64_t origin = first_id, listed = 0;
	struct op_pt_item item;

	while (next_in_span(&span, decoder, &item)) {
		origin = origin == NO_ID ? item.id : origin;
		if (item.id < origin + skip || !is_shown(&item))
			continue;
		if (listed == count)
			return false;
		listing_add(&listing, &item);
		listed += item.kind == OP_PT_INSTRUCTION;
	}
	return true;
}

/*
 * A trace can only be decoded forwards. To list it backwards, we decode it and keep a
 * sliding window of the newest items that might be listed.
 */
struct window {
	OP_VEC(struct op_pt_item) items;
	size_t first;
	uint64_t instructions;
	bool has_dropped;
};

static void slide(struct window *window, const struct op_pt_item *item)
{
	uint64_t room = op_add_capped(count, first_id == NO_ID ? skip : 0);

	op_push(&window->items) = *item;
	window->instructions += item->kind == OP_PT_INSTRUCTION;
	while (window->instructions > room) {
		window->instructions -= window->items.at[window->first++].kind == OP_PT_INSTRUCTION;
		window->has_dropped = true;
	}
	if (window->first > window->items.count / 2) {
		window->items.count -= window->first;
		memmove(window->items.at, window->items.at + window->first,
			window->items.count * sizeof(*item));
		window->first = 0;
	}
}

static bool list_backwards(struct op_pt_decoder *decoder)
{
	struct window window = {};
	uint64_t total = 0, listed = 0;
	struct op_pt_item item;
	size_t next;

	while (total <= first_id && next_in_span(&span, decoder, &item)) {
		total = item.id + 1;
		if (is_shown(&item) && (first_id == NO_ID || item.id + skip <= first_id))
			slide(&window, &item);
	}
	for (next = window.items.count; next > window.first && listed < count; next--) {
		const struct op_pt_item *older = &window.items.at[next - 1];

		if (first_id == NO_ID && older->id + skip >= total)
			continue;
		listing_add(&listing, older);
		listed += older->kind == OP_PT_INSTRUCTION;
	}
	free(window.items.at);
	return next == window.first && !window.has_dropped;
}

static void list_thread(const struct op_pt_bundle *bundle, const struct op_pt_thread *thread)
{
	struct op_pt_decoder *decoder = op_pt_decoder_open(bundle, thread);

	listing_begin(&listing, thread);
	listing_end(&listing, forwards ? list_forwards(decoder) : list_backwards(decoder));
	op_pt_decoder_close(decoder);
}

/* Replaces "all", or no choice, with thread ids. Exits if a named thread is not traced. */
static void settle_choice(const struct op_pt_bundle *bundle, struct thread_choice *choice)
{
	if (!choice->all && !choice->tids.count) {
		if (!bundle->threads.count)
			op_die("%s lists no threads", bundle->recording->name);
		op_push(&choice->tids) = bundle->threads.at[0]->tid;
	}
	for (size_t i = 0; i < choice->tids.count; i++) {
		const struct op_pt_thread *thread =
			op_hash_get(&bundle->threads_by_tid, choice->tids.at[i]);

		if (!thread || !op_pt_is_traced(bundle, thread))
			op_die("error: thread " NO_SUCH_THREAD ": %u", choice->tids.at[i]);
	}
	for (size_t i = 0; choice->all && i < bundle->threads.count; i++) {
		if (op_pt_is_traced(bundle, bundle->threads.at[i]))
			op_push(&choice->tids) = bundle->threads.at[i]->tid;
	}
}

int dump_instructions(int argc, char **argv)
{
	int operand = op_parse_options(&command, argc, argv);
	struct thread_choice choice = choose_threads(argc - operand, argv + operand);
	const struct op_pt_bundle *bundle;
	bool is_array;

	count = wants_all ? UINT64_MAX : count;
	listing.profile = open_bundle("optrace dump samples lists them");
	bundle = listing.profile->bundle;
	settle_choice(bundle, &choice);
	span = bundle_span_of(listing.profile);
	listing.as_json |= pretty_json;
	listing.json = (struct json){
		.out = op_open_output(output_path),
		.indented_levels = pretty_json ? JSON_ALL_LEVELS : 0,
		.compact = !pretty_json,
	};
	listing.disassembler = op_disassembler_open(false);

	is_array = listing.as_json && (choice.all || choice.tids.count > 1);
	if (is_array)
		json_open(&listing.json, NULL, '[');
	for (size_t i = 0; i < choice.tids.count; i++)
		list_thread(bundle, op_hash_get(&bundle->threads_by_tid, choice.tids.at[i]));
	if (is_array)
		json_close(&listing.json, ']');

	op_disassembler_close(listing.disassembler);
	free(choice.tids.at);
	close_output_and_profile(listing.profile, listing.json.out);
	return EXIT_SUCCESS;
}
