// SPDX-License-Identifier: GPL-2.0
/*
 * Reads a recording from standard input, and prints each sample's call stack as source
 * lines, with its inlined functions.
 */
#include <stdio.h>
#include <stdlib.h>

#include "tools/lib/profile/profile.h"

static void print_frame(struct op_profile *profile, const struct op_frame *frame)
{
	struct op_source *source = op_image_source(&profile->images, frame->image);
	struct op_source_line lines[OP_MAX_INLINES];
	size_t count = source ? op_source_inlines(source, frame->vaddr, lines) : 0;

	for (size_t i = 0; i < count; i++)
		printf("%s %s:%u ", lines[i].function, lines[i].file, lines[i].line);
}

int main(void)
{
	struct op_stack stack = {};
	struct op_record record;
	struct op_error error;
	struct op_profile *profile = op_profile_open("-", &(struct op_profile_options){}, &error);

	while (profile && op_profile_next_sample(profile, &record) > 0) {
		op_profile_stack(profile, &record, &stack);
		for (size_t i = 0; i < stack.frames.count; i++)
			print_frame(profile, &stack.frames.at[i]);
		putchar('\n');
	}
	free(stack.frames.at);
	op_profile_close(profile);
	return 0;
}
