// SPDX-License-Identifier: GPL-2.0
/* control_loop TURNS: a loop of exactly a millisecond, of which control() takes a tenth. */
#include "selftests/workloads/workload.h"

#define TURN_NS		1000000
#define CONTROL_NS	100000

static inline __attribute__((always_inline)) void spin_until(unsigned long long end)
{
	/* An instruction takes two nanoseconds. Reading the clock is slow in the emulator. */
	for (unsigned long long now; (now = now_ns()) < end;)
		spin(100 + (unsigned long)(end - now) * 9 / 20);
}

WORKER static void control(unsigned long long end)
{
	spin_until(end);
}

WORKER static void background(unsigned long long end)
{
	spin_until(end);
}

int main(int argc, char **argv)
{
	unsigned long long start = now_ns(), turn = start;

	if (argc != 2)
		errx(2, "usage: control_loop TURNS");
	for (unsigned long left = positive_number(argv[1]); left; left--, turn += TURN_NS) {
		control(turn + CONTROL_NS);
		background(turn + TURN_NS);
	}
	log_span(start, "control_loop", "main");
	return 0;
}
