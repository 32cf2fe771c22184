// SPDX-License-Identifier: GPL-2.0
/*
 * Fuzzes the loading and decoding of an Intel PT bundle. The input is trace.json,
 * followed by the trace and the context switches of each of two CPUs.
 */
#include "selftests/fuzz/fuzz.h"
#include "tools/lib/profile/profile.h"
#include "tools/lib/pt/decode.h"

#define MAX_ITEMS	2000

static void check_executions(const struct op_pt_cpu *cpu)
{
	for (size_t i = 0; i < cpu->executions.count; i++) {
		const struct op_pt_execution *execution = &cpu->executions.at[i];

		assert(execution->start <= execution->end);
		assert(!i || execution[-1].end <= execution->end);
		assert(execution->last_switch < cpu->switches.count);
		for (size_t j = 0; j < execution->blocks.count; j++)
			assert(execution->blocks.at[j]->tsc > execution->start &&
			       execution->blocks.at[j]->tsc < execution->end);
	}
}

static void check_items(const struct op_pt_bundle *bundle, const struct op_pt_thread *thread)
{
	struct op_pt_decoder *decoder = op_pt_decoder_open(bundle, thread);
	struct op_pt_item item;

	for (uint64_t id = 0; id < MAX_ITEMS && op_pt_next(decoder, &item); id++) {
		assert(item.id == id);
		if (item.kind == OP_PT_INSTRUCTION)
			assert(op_pt_code(thread->process, item.ip).left);
		else
			assert(item.text);
	}
	op_pt_decoder_close(decoder);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static const char *const files[] = {
		OP_PT_DESCRIPTION, "0.pt", "0.switches", "1.pt", "1.switches",
	};
	const struct op_profile_options options = { .paths.root = "." };
	struct bytes input = { data, size };
	struct op_error error = {};
	struct op_profile *profile;
	struct op_record record;
	struct op_frame leaf;

	for (size_t i = 0; i < OP_COUNT(files); i++)
		write_bytes(files[i], next_part(&input));
	profile = op_profile_open(".", &options, &error);
	assert(profile || error.text[0]);
	if (!profile)
		return 0;
	for (size_t i = 0; i < profile->bundle->cpus.count; i++)
		check_executions(profile->bundle->cpus.at[i]);
	for (size_t i = 0; i < profile->bundle->threads.count; i++)
		check_items(profile->bundle, profile->bundle->threads.at[i]);
	for (int i = 0; i < MAX_ITEMS && op_profile_next_sample(profile, &record) > 0; i++)
		op_profile_leaf(profile, &record, &leaf);
	op_profile_close(profile);
	return 0;
}
