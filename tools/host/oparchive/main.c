// SPDX-License-Identifier: GPL-2.0
/* oparchive: copies recordings, and every file that a report on them needs, into a directory. */
#include <inttypes.h>
#include <stdlib.h>

#include "tools/host/common/base/messages.h"
#include "tools/host/common/base/output_dir.h"
#include "tools/host/common/options.h"
#include "tools/host/common/output.h"
#include "tools/host/common/source_files.h"
#include "tools/host/oparchive/contents.h"

static const char *output_path;
static bool list_only, no_sources;

static const struct op_option options[] = {
	{ "output-directory", 'o', "DIR", "write to DIR, which is new or empty",
	  .text = &output_path },
	{ "list-files", 'l', NULL, "list the files that would be copied, and write nothing",
	  .flag = &list_only },
	{ "no-sources", 0, NULL, "leave out the source files of sampled code",
	  .flag = &no_sources },
	OP_SOURCE_OPTIONS,
	{}
};

static const struct op_command command = {
	.usage = "-o DIR [OPTION]... [PROFILE SPECIFICATION]...",
	.summary = "Bundles a session with its binaries, symbols and sources, for another machine.\n"
		   "Example: oparchive -R sysroot -o bundle; opreport -l archive:bundle",
	.options = options,
	.filters = "x",
};

int main(int argc, char **argv)
{
	int operand = op_parse_options(&command, argc, argv);
	struct op_selection selection;
	struct archive archive = {};

	if (!list_only && !output_path)
		op_die_usage("name the archive with --output-directory, or give --list-files");
	if (!list_only)
		op_require_empty(output_path);
	op_select(&selection, 1, argc - operand, argv + operand);
	gather_contents(&archive, &selection, !no_sources);

	if (list_only) {
		archive_list(&archive, stdout);
	} else {
		/* The first recording is written last, so a failed archive cannot be opened. */
		uint64_t bytes = archive_write(&archive, output_path);

		op_warn("%zu files, %" PRIu64 " KiB, in %s%s", archive.members.count,
			(bytes + 1023) / 1024, output_path,
			no_sources ? "" : "; source files are included, unless --no-sources");
	}
	op_close_output(stdout);
	archive_free(&archive);
	op_end_selection(&selection, false);
	return EXIT_SUCCESS;
}
