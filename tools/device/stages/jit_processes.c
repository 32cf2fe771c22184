// SPDX-License-Identifier: GPL-2.0
/* Stage: notices the processes that generate code, so that their lists of names are copied. */
#include <string.h>

#include "tools/device/os/text.h"
#include "tools/device/output/jit_copies.h"
#include "tools/device/stages/stage.h"

static bool may_hold_generated_code(const struct op_mmap2_record *map)
{
	static const char *const prefixes[] = {
		"//anon", "[anon", "[heap]", "/dev/zero", "/anon_hugepage", "/memfd:", "/SYSV",
	};

	/* Every mapping comes here, and the second character rules out nearly all files. */
#pragma GCC unroll 8
	for (size_t i = 0; i < ARRAY_SIZE(prefixes); i++)
		if (map->name[1] == prefixes[i][1] && after_prefix(map->name, prefixes[i]))
			return true;
	return false;
}

/* Only a file whose name ends so can be a jitdump. */
static bool ends_in_dump(const char *name)
{
	size_t length = strlen(name), suffix = strlen(".dump");

	return length > suffix && name[length - suffix] == '.' && !strcmp(name + length - suffix, ".dump");
}

static void take_record(struct stage *stage, struct perf_event_header *record)
{
	const struct op_mmap2_record *map = (const void *)record;

	if (record->type == PERF_RECORD_MMAP2 && !(record->misc & PERF_RECORD_MISC_MMAP_DATA)) {
		if (may_hold_generated_code(map))
			jit_copies_follow_map((pid_t)map->pid);
		else if (!(record->misc & PERF_RECORD_MISC_MMAP_BUILD_ID) && ends_in_dump(map->name))
			jit_copies_follow_dump(map);
	}
	stage_pass_record(stage, record);
}

static void flush(struct stage *stage __attribute__((unused)), bool all)
{
	if (!all)
		jit_copies_release_ended();
}

const struct stage_ops jit_processes_stage = {
	.take_record = take_record,
	.flush = flush,
};
