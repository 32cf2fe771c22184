// SPDX-License-Identifier: GPL-2.0
/* optrace: what a recording or a trace holds, and what went wrong in it. */
#include <stdlib.h>
#include <string.h>

#include "driver/uapi/abi.h"
#include "tools/host/common/base/messages.h"
#include "tools/host/common/output.h"
#include "tools/host/optrace/subcommands.h"

static const struct subcommand {
	const char *group;		/* the word before its name, or NULL */
	const char *name;
	int (*run)(int argc, char **argv);
	const char *help;
} subcommands[] = {
	{ "dump", "info", dump_info, "count a thread's items, events and errors" },
	{ "dump", "instructions", dump_instructions, "list the instructions of an Intel PT trace" },
	{ "dump", "samples", dump_samples, "list samples as perf script does" },
	{ NULL, "save", save_bundle, "write a self-contained Intel PT bundle" },
	{ NULL, "ports", summarise_ports, "summarise a port I/O trace by port and caller" },
};

static int print_help(void)
{
	puts("Usage: optrace COMMAND [OPTION]...\n"
	     "Says what a recording or a trace holds, and what went wrong in it.\n");
	for (const struct subcommand *s = subcommands; s < subcommands + OP_COUNT(subcommands); s++) {
		int width = printf("  %s%s%s", s->group ?: "", s->group ? " " : "", s->name);

		printf("%*s%s\n", 22 - width, "", s->help);
	}
	puts("\noptrace COMMAND --help lists a command's options.\n"
	     "Example: optrace dump info --session-dir=board/oprofile_data");
	op_close_output(stdout);
	return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
	const char *last = argv[argc - 1];

	for (const struct subcommand *s = subcommands; s < subcommands + OP_COUNT(subcommands); s++) {
		int words = s->group ? 2 : 1;

		if (argc > words && !strcmp(argv[words], s->name) &&
		    (!s->group || !strcmp(argv[1], s->group)))
			return s->run(argc - words, argv + words);
	}
	if (!strcmp(last, "--help") || !strcmp(last, "-?"))
		return print_help();
	if (argc == 2 && (!strcmp(last, "--version") || !strcmp(last, "-v"))) {
		puts("optrace (oprofilefs) " OP_VERSION);
		return EXIT_SUCCESS;
	}
	op_die_usage("start with dump info, dump instructions, dump samples, save or ports");
}
