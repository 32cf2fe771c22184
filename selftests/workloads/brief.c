// SPDX-License-Identifier: GPL-2.0
/* A process that lives a few milliseconds. It is built twice, with different names for WORK. */
#include <errno.h>

#include "selftests/workloads/workload.h"

#ifndef WORK
#define WORK work
#endif

static WORKER void WORK(unsigned long instructions)
{
	spin(instructions);
}

int main(int argc, char **argv)
{
	if (argc != 2)
		errx(2, "usage: brief INSTRUCTIONS");
	run_logged(WORK, positive_number(argv[1]), program_invocation_short_name,
		   NAME_OF(WORK));
	return 0;
}
