// SPDX-License-Identifier: GPL-2.0
/* nested M [DEPTH]: runs M million instructions, at the bottom of a stack with frame pointers. */
#include "selftests/workloads/workload.h"

/* The default gives a dozen frames, counting main(), its caller in libc, and run_logged(). */
static unsigned int levels = 8;

static WORKER void descend(unsigned int depth, unsigned long instructions)
{
	if (depth)
		descend(depth - 1, instructions);
	else
		spin(instructions);
	/* Keeps the compiler from turning the call above into a tail call, which has no frame. */
	asm volatile("");
}

static void nest(unsigned long instructions)
{
	descend(levels, instructions);
}

int main(int argc, char **argv)
{
	if (argc != 2 && argc != 3)
		errx(2, "usage: nested MILLIONS [DEPTH]");
	if (argc == 3)
		levels = positive_number(argv[2]);
	run_logged(nest, positive_number(argv[1]) * MILLION, "nested", "descend");
	return 0;
}
