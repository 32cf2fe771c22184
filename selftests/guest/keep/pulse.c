// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: pulse MILLIONS SLEEP_MS PROGRAM [ARGUMENT]...
 *
 * For ever: works for so many instructions, runs the program, and sleeps.
 */
#include <sys/wait.h>

#include "selftests/workloads/workload.h"

static WORKER void beats(unsigned long instructions)
{
	spin(instructions);
}

int main(int argc, char **argv)
{
	if (argc < 4)
		errx(2, "usage: pulse MILLIONS SLEEP_MS PROGRAM [ARGUMENT]...");
	for (;;) {
		beats(positive_number(argv[1]) * MILLION);
		if (!fork()) {
			execv(argv[3], argv + 3);
			err(1, "%s", argv[3]);
		}
		wait(NULL);
		usleep(positive_number(argv[2]) * 1000);
	}
}
