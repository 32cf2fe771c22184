// SPDX-License-Identifier: GPL-2.0
/*
 * dump_stacks RECORDING ROOT FOLDER: prints each sample's call stack on a line, and
 * then the notices. ROOT holds the binaries; FOLDER holds the copies of kallsyms and
 * the vdso. selftests/support/stacks.py parses the output.
 */
#include <err.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "tools/lib/profile/profile.h"

static void print_sample(const struct op_record *record, const struct op_stack *stack)
{
	printf("%u\t%" PRIu64 "\t%d", record->tid, record->time, stack->cut);
	for (size_t i = 0; i < stack->frames.count; i++) {
		const struct op_frame *frame = &stack->frames.at[i];

		printf("\t%d %" PRIx64 " %" PRIx64 " %s %s", frame->kernel, frame->ip, frame->vaddr,
		       frame->symbol ? frame->symbol->raw_name : "?", frame->image->name);
	}
	putchar('\n');
}

int main(int argc, char **argv)
{
	struct op_profile_options options = {};
	struct op_profile *profile;
	struct op_stack stack = {};
	struct op_record record;
	struct op_error error;

	if (argc != 4)
		errx(2, "usage: dump_stacks RECORDING ROOT FOLDER");
	options.paths.root = argv[2];
	options.paths.recording_dir = argv[3];
	profile = op_profile_open(argv[1], &options, &error);
	if (!profile)
		errx(1, "%s", error.text);
	while (op_profile_next_sample(profile, &record) > 0) {
		op_profile_stack(profile, &record, &stack);
		print_sample(&record, &stack);
	}
	for (size_t i = 0; i < profile->recording.notices.count; i++)
		printf("# %s\n", profile->recording.notices.at[i].text);
	free(stack.frames.at);
	op_profile_close(profile);
	return 0;
}
