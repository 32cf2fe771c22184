// SPDX-License-Identifier: GPL-2.0
/* The binary's entry point: the name that it was called by selects the program. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "tools/device/cmd/commands.h"
#include "tools/device/os/message.h"
#include "tools/device/os/text.h"

static const struct {
	const char *name;
	int (*run)(int argc, char **argv);
} commands[] = {
	{ "ocount", ocount_main },
	{ "opcontrol", opcontrol_main },
	{ "operf", operf_main },
	{ "ophelp", ophelp_main },
	{ "oprofiled", oprofiled_main },
	{ "optop", optop_main },
};

/*
 * If the caller closed a standard descriptor, the recording could be opened under that number,
 * and messages would be written into it. Fill the gaps with /dev/null.
 */
static void occupy_standard_descriptors(void)
{
	int fd;

	do {
		fd = open("/dev/null", O_RDWR);
	} while (fd >= 0 && fd <= STDERR_FILENO);
	if (fd >= 0)
		close(fd);
}

int main(int argc, char **argv)
{
	const char *name = argc ? base_name(argv[0]) : "";

	occupy_standard_descriptors();
	for (size_t i = 0; i < ARRAY_SIZE(commands); i++) {
		int status;

		if (strcmp(name, commands[i].name) != 0)
			continue;
		program_name = commands[i].name;
		status = commands[i].run(argc, argv);
		if (fflush(stdout) || ferror(stdout)) {
			fail("cannot write to standard output: %s", strerror(errno));
			return EXIT_FAILURE;
		}
		return status;
	}
	fail("call this program as ocount, opcontrol, operf, ophelp, oprofiled or optop, not as \"%s\"",
	     name);
	return EXIT_USAGE;
}
