// SPDX-License-Identifier: GPL-2.0
/*
 * Prints a line for each sample on standard input: its symbol, then the function, file, line
 * and column of each inlined frame, separated by tabs. An argument is the --root.
 */
#include <stdio.h>

#include "tools/lib/profile/profile.h"

int main(int argc, char **argv)
{
	struct op_profile_options options = { .paths.root = argc > 1 ? argv[1] : NULL };
	struct op_record record;
	struct op_error error;
	struct op_profile *profile = op_profile_open("-", &options, &error);

	while (profile && op_profile_next_sample(profile, &record) > 0) {
		struct op_source_line lines[OP_MAX_INLINES];
		struct op_source *source;
		struct op_frame leaf;
		size_t count;

		op_profile_leaf(profile, &record, &leaf);
		source = op_image_source(&profile->images, leaf.image);
		count = source ? op_source_inlines(source, leaf.vaddr, lines) : 0;
		fputs(leaf.symbol ? leaf.symbol->raw_name : "", stdout);
		for (size_t i = 0; i < count; i++)
			printf("\t%s\t%s\t%u\t%u", lines[i].function ?: "", lines[i].file ?: "",
			       lines[i].line, lines[i].column);
		putchar('\n');
	}
	op_profile_close(profile);
	return 0;
}
