// SPDX-License-Identifier: GPL-2.0
/* Runs a known number of instructions: 75% in heavy() and 25% in light(). */
#include "selftests/workloads/workload.h"

/*
 * Each switch of function can misplace a sample. With few, even the timer measures the split well.
 */
#define ROUNDS 2

static WORKER void heavy(unsigned long instructions)
{
	spin(instructions);
}

static WORKER void light(unsigned long instructions)
{
	spin(instructions);
}

int main(int argc, char **argv)
{
	unsigned long long start;
	unsigned long quarter;

	if (argc != 2)
		errx(2, "usage: split MILLIONS");
	quarter = positive_number(argv[1]) * (MILLION / 4 / ROUNDS);

	start = now_ns();
	for (int round = 0; round < ROUNDS; round++) {
		heavy(3 * quarter);
		light(quarter);
	}
	log_span(start, "split", "main");
	printf("ns=%llu\n", now_ns() - start);
	return 0;
}
