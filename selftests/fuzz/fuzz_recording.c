// SPDX-License-Identifier: GPL-2.0
/*
 * Fuzzes the analysis library, from reading a recording to resolving its stacks. The
 * input is a byte of options, followed by the recording, a kallsyms copy and a JIT map
 * or jitdump file.
 */
#include <stdlib.h>

#include "selftests/fuzz/fuzz.h"
#include "tools/lib/profile/profile.h"
#include "tools/simpleperf/simpleperf_report.h"

/* Compressed, a short input can hold millions of records, which would only slow fuzzing down. */
#define MAX_RECORDS	5000

enum { FILE_ORDER = 1, KEEP_MAPS = 2, LEADER_ONLY = 4, DROP_IN = 8 };

static void check_frame(const struct op_frame *frame)
{
	assert(frame->image && frame->image->name);
	if (frame->symbol)
		assert(frame->vaddr_known && op_symbol_name(frame->symbol));
	if (frame->map && !frame->kernel)
		assert(frame->map->image == frame->image && frame->map->start < frame->map->end);
}

/* Maps are in order and apart. Processes share maps, so each one in memory is counted once. */
static void check_map_count(const struct op_tasks *tasks)
{
	struct op_hash seen = {};

	for (size_t i = 0; i < tasks->processes.capacity; i++) {
		const struct op_process *process = tasks->processes.slots[i].value;
		uint64_t end = 0;

		if (!process)
			continue;
		op_for_each_map(map, process->maps) {
			assert(end <= map->start && map->start < map->end);
			end = map->end;
			op_hash_put(&seen, (uintptr_t)map, &seen);
		}
	}
	assert(seen.count == tasks->map_count);
	op_hash_clear(&seen, NULL);
}

static void read_profile(struct op_profile *profile)
{
	const struct op_recording *recording = &profile->recording;
	struct op_stack stack = {};
	struct op_record record;
	uint64_t samples = 0;
	int result = 1;

	for (int i = 0; i < MAX_RECORDS && (result = op_profile_next(profile, &record)) > 0; i++) {
		if (record.type != PERF_RECORD_SAMPLE)
			continue;
		assert(record.event->name && record.thread->process->pid == record.pid);
		samples += record.sample.count;
		op_profile_stack(profile, &record, &stack);
		for (size_t j = 0; j < stack.frames.count; j++)
			check_frame(&stack.frames.at[j]);
	}
	for (size_t i = 0; i < recording->columns.count; i++)
		samples -= recording->columns.at[i]->samples;
	assert(result < 0 ? profile->error.text[0] : !samples);
	check_map_count(&profile->tasks);
	free(stack.frames.at);
}

static void read_as_simpleperf(void)
{
	static const char *const features[] = { "cmdline", "arch", "meta_info", "raw_build_id" };
	struct ReportLib *lib = CreateReportLib();
	int count = 0;

	SetSymfs(lib, ".");
	ShowIpForUnknownSymbol(lib);
	while (count++ < MAX_RECORDS && GetNextSample(lib))
		assert(GetBuildIdForPath(lib, GetSymbolOfCurrentSample(lib)->dso_name));
	for (size_t i = 0; i < OP_COUNT(features); i++)
		GetFeatureSection(lib, features[i]);
	DestroyReportLib(lib);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct op_profile_options options = { .paths = { .root = ".", .recording_dir = "." } };
	struct op_error error = {};
	struct op_profile *profile;
	struct bytes input;

	if (!size)
		return 0;
	input = (struct bytes){ data + 1, size - 1 };
	write_bytes(OP_RECORDING_FILE, next_part(&input));
	write_bytes(OP_KALLSYMS_FILE, next_part(&input));
	write_bytes("perf-5.map", input);
	write_bytes("jit-6.dump", input);
	if (*data & DROP_IN) {
		read_as_simpleperf();
		return 0;
	}
	options.file_order = *data & FILE_ORDER;
	options.keep_maps_on_exec = *data & KEEP_MAPS;
	options.leader_only = *data & LEADER_ONLY;
	profile = op_profile_open(OP_RECORDING_FILE, &options, &error);
	assert(profile || error.text[0]);
	if (profile)
		read_profile(profile);
	op_profile_close(profile);
	return 0;
}
