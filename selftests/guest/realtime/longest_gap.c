// SPDX-License-Identifier: GPL-2.0
/*
 * Reads the clock in a loop, at the highest real-time priority and below a deep stack, and
 * prints the longest jump in nanoseconds. Only a hard interrupt can delay such a task.
 */
#include <sched.h>
#include <string.h>
#include <sys/mman.h>

#include "selftests/workloads/workload.h"

#define DURATION_NS	(40 * MILLION)
/* Together these exceed the module's limits on a call chain and on a stack copy. */
#define FRAMES		300
#define FRAME_BYTES	200

static unsigned long long watch_clock(void)
{
	unsigned long long start = now_ns(), before = start, longest = 0;

	while (before - start < DURATION_NS) {
		unsigned long long now = now_ns();

		if (now - before > longest)
			longest = now - before;
		before = now;
	}
	return longest;
}

// NOLINTNEXTLINE(misc-no-recursion)
static WORKER unsigned long long descend(unsigned int frames)
{
	char filler[FRAME_BYTES];
	unsigned long long longest = frames ? descend(frames - 1) : watch_clock();

	explicit_bzero(filler, sizeof(filler));
	return longest;
}

int main(void)
{
	/* A recorder can learn this program's unwind rules only while it is an ordinary task. */
	descend(FRAMES);
	if (mlockall(MCL_CURRENT) || sched_setscheduler(0, SCHED_FIFO, &(struct sched_param){ 99 }))
		err(1, "cannot become a real-time task");
	printf("%llu\n", descend(FRAMES));
	return 0;
}
