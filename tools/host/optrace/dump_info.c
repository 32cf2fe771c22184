// SPDX-License-Identifier: GPL-2.0
/* optrace dump info: its options, the choice of threads, and --check. */
#include <stdlib.h>

#include "tools/common/json.h"
#include "tools/host/common/base/messages.h"
#include "tools/host/common/input.h"
#include "tools/host/common/options.h"
#include "tools/host/common/shared_options.h"
#include "tools/host/optrace/filter.h"
#include "tools/host/optrace/info_json.h"
#include "tools/host/optrace/info_text.h"
#include "tools/host/optrace/operands.h"
#include "tools/host/optrace/profile_io.h"
#include "tools/host/optrace/subcommands.h"
#include "tools/host/optrace/survey.h"

#define EXIT_CHECK_FAILED	3

static bool wants_json, wants_check;
static double max_lost, max_unresolved;

static double parse_share(const char *text, char **end)
{
	double share = strtod(text, end);
	bool is_number = *end != text;

	if (**end == '%') {
		share /= 100;
		++*end;
	}
	return is_number && share >= 0 && share <= 1 ? share : -1;
}

static void parse_check(const char *text)
{
	char *end;

	wants_check = true;
	max_lost = parse_share(text, &end);
	max_unresolved = *end == ',' ? parse_share(end + 1, &end) : max_lost;
	if (*end || max_lost < 0 || max_unresolved < 0)
		op_die_usage("--check takes one share or two, as 0.05 or 1%%,20%%, not '%s'", text);
}

static const struct op_option options[] = {
	{ "json", 'j', NULL, "write JSON", .flag = &wants_json },
	{ "verbose", 'v', NULL, "list executions or events, and the files used",
	  .flag = &op_shared.verbose },
	{ "check", 0, "SHARE[,SHARE]",
	  "exit with 3 if more is lost, or unresolved, than this, as 0.05 or 5%",
	  .parse = parse_check },
	{}
};

static const struct op_command command = {
	.usage = "dump info [OPTION]... [comm:PATTERN] [TID... | all]",
	.summary = "Counts the items, events and errors of threads in a recording or a bundle.",
	.options = options,
};

/* The default is a bundle's first thread, as in LLDB, or a recording's thread with most samples. */
static uint32_t default_thread(const struct info *info)
{
	const struct thread_info *best;

	if (!info->threads.count)
		op_die("%s lists no threads", info->profile->recording.name);
	best = info->threads.at[0];
	for (size_t i = 1; i < info->threads.count; i++) {
		if (info->threads.at[i]->counts.samples > best->counts.samples)
			best = info->threads.at[i];
	}
	if (info->threads.count > 1)
		op_warn("showing one of %zu threads; name TIDs, or all", info->threads.count);
	return best->tid;
}

/* Returns false if a thread that the user named is not traced. */
static bool print_threads(struct info *info, const struct thread_choice *choice,
			  const struct bundle_span *span)
{
	bool is_array = wants_json && (choice->all || choice->tids.count > 1), complete = true;
	size_t count = choice->all ? info->threads.count : choice->tids.count;
	struct json json = { stdout, .indented_levels = JSON_ALL_LEVELS };

	if (is_array)
		json_open(&json, NULL, '[');
	for (size_t i = 0; i < count; i++) {
		uint32_t tid = choice->all ? info->threads.at[i]->tid : choice->tids.at[i];
		struct thread_info unknown = { .tid = tid };
		struct thread_info *thread = op_hash_get(&info->by_tid, tid) ?: &unknown;

		if (thread->thread && !items_of(thread))
			survey_thread(span, thread);
		if (!wants_json)
			print_info_text(stdout, info, thread);
		else if (thread->traced || !choice->all)
			print_info_json(&json, info, thread);
		if (!thread->traced && !choice->all) {
			op_warn("error: thread " NO_SUCH_THREAD ": %d", (int)tid);
			complete = false;
		}
	}
	if (is_array)
		json_close(&json, ']');
	return complete;
}

static bool is_within(double share, double limit, const char *what)
{
	if (share > limit)
		op_warn("check failed: %.4g%% of the %s, and the limit is %.4g%%", 100 * share,
			what, 100 * limit);
	return share <= limit;
}

static bool passes_check(const struct info *info)
{
	bool good = is_within(lost_share(info), max_lost, "samples were lost");

	good &= is_within(lost_records_share(info), max_lost, "side-band records were lost");
	good &= is_within(unresolved_share(info), max_unresolved, "samples are unresolved");
	return good;
}

int dump_info(int argc, char **argv)
{
	int operand = op_parse_options(&command, argc, argv), status = EXIT_SUCCESS;
	struct filter filter = take_filter(&argc, argv, operand);
	struct thread_choice choice = choose_threads(argc - operand, argv + operand);
	struct info info = { .verbose = op_shared.verbose };
	struct bundle_span span = {};

	/* A sample that read a group of counters is one item, not one for each counter. */
	op_shared.profile.leader_only = true;
	info.profile = op_open_profile(op_find_recording());
	if (info.profile->bundle && wants_check)
		op_die_usage("--check is for samples; of a bundle, read errorItems with --json");
	if (info.profile->bundle && filter_has_names(&filter))
		op_die_usage("comm: is for samples; the threads of a bundle have no names, so give TIDs");
	choice.all |= filter_has_names(&filter) && !choice.tids.count;
	filter_begin(&filter, &info.profile->recording);
	if (info.profile->bundle) {
		span = bundle_span_of(info.profile);
		survey_bundle(&info);
	} else {
		survey_recording(&info, &filter);
	}
	filter_end(&filter);
	if (!choice.all && !choice.tids.count)
		op_push(&choice.tids) = default_thread(&info);

	if (!print_threads(&info, &choice, &span))
		status = EXIT_FAILURE;
	else if (wants_check && !passes_check(&info))
		status = EXIT_CHECK_FAILED;
	close_output_and_profile(info.profile, stdout);
	info_free(&info);
	free(choice.tids.at);
	return status;
}
