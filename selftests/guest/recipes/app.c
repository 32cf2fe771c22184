// SPDX-License-Identifier: GPL-2.0
/* The program of the recipes. It works, sleeps and shows that it is alive; with an argument, it then hangs. */
#include <fcntl.h>

#include "selftests/workloads/workload.h"

static WORKER void works(void)
{
	spin(5 * MILLION);
}

static WORKER void rests(void)
{
	usleep(100000);
}

static WORKER void hangs(void)
{
	pause();
}

int main(int argc, char **argv)
{
	for (int round = 0; round < 15; round++) {
		close(creat("/tmp/app.alive", 0644));
		works();
		rests();
	}
	if (argc > 1)
		hangs();
	return 0;
}
