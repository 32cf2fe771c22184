// SPDX-License-Identifier: GPL-2.0
/*
 * A library that is built twice. The builds have their instructions at the same addresses and
 * differ in the size of a frame, so the unwind rules of one are wrong for the other.
 */
#include "selftests/workloads/workload.h"

#ifndef FRAME_SIZE
#define FRAME_SIZE 16
#endif

static WORKER void inner(volatile char *local, unsigned long instructions)
{
	*local = 1;
	spin(instructions);
}

void work(unsigned long instructions)
{
	volatile char local[FRAME_SIZE];

	inner(local, instructions);
	local[1] = 2;
}
