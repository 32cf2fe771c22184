// SPDX-License-Identifier: GPL-2.0
/* Spends 60%, 30% and 10% of its time in three functions. The first has two callers, 2 to 1. */
#include "selftests/workloads/workload.h"

#define TENTH	(2 * MILLION)

static WORKER void sixty(void)
{
	spin(2 * TENTH);
}

static WORKER void thirty(void)
{
	spin(3 * TENTH);
}

static WORKER void ten(void)
{
	spin(TENTH);
}

static WORKER void calls_twice(void)
{
	sixty();
	sixty();
}

static WORKER void calls_once(void)
{
	sixty();
}

int main(int argc, char **argv)
{
	if (argc != 2)
		errx(2, "usage: shares ROUNDS");
	for (unsigned long rounds = positive_number(argv[1]); rounds; rounds--) {
		calls_twice();
		thirty();
		calls_once();
		ten();
	}
	return 0;
}
