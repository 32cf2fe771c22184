// SPDX-License-Identifier: GPL-2.0
/* A program with known functions, one inlined call and one call through the PLT. */
#include <unistd.h>

static volatile unsigned long sink;

static inline __attribute__((always_inline)) void step(unsigned long i)
{
	sink += i;
}

static __attribute__((noinline)) void heavy(unsigned long count)
{
	for (unsigned long i = 0; i < count; i++)
		step(i);
}

int main(void)
{
	for (int i = 0; i < 100000; i++)
		heavy(200 + getppid() % 2);
	return 0;
}
