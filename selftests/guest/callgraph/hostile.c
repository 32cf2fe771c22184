// SPDX-License-Identifier: GPL-2.0
/*
 * hostile wild|unmapped|deep MILLIONS: spins with a stack that cannot be unwound.
 * hostile threads SECONDS: starts and ends threads that fill large stacks.
 */
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>

#include "selftests/workloads/workload.h"

#define DEPTH		20000
#define THREADS		4
#define THREAD_STACK	(320 * 1024)
#define PAGE		4096

#if defined(__arm__)
#define FP "r11"
#define SP "sp"
#define SPIN_WITH(reg) \
	"mov r4, " reg "; mov " reg ", %1; 1: subs %0, %0, #1; bne 1b; mov " reg ", r4"
#define SCRATCH "r4"
#elif defined(__aarch64__)
#define FP "x29"
#define SP "sp"
#define SPIN_WITH(reg) \
	"mov x4, " reg "; mov " reg ", %1; 1: subs %0, %0, #1; bne 1b; mov " reg ", x4"
#define SCRATCH "x4"
#else
#ifdef __x86_64__
#define FP "%%rbp"
#define SP "%%rsp"
#define KEEP "%%rsi"
#else
#define FP "%%ebp"
#define SP "%%esp"
#define KEEP "%%esi"
#endif
#define SPIN_WITH(reg) \
	"mov " reg ", " KEEP "; mov %1, " reg "; 1: dec %0; jnz 1b; mov " KEEP ", " reg
#define SCRATCH "si"
#endif

static WORKER void wild(unsigned long instructions)
{
	unsigned long loop[8];
	/* Frame pointers: null, unmapped, in the kernel, misaligned, and one that loops. */
	unsigned long pointers[] = {
		0, PAGE, -2UL * PAGE, (unsigned long)loop + 1, (unsigned long)&loop[4],
	};

	for (int i = 0; i < 8; i++)
		loop[i] = (unsigned long)&loop[4];
	for (int i = 0; i < 5; i++) {
		unsigned long turns = instructions / 10;

		asm volatile(SPIN_WITH(FP) : "+r"(turns) : "r"(pointers[i])
			     : SCRATCH, "cc", "memory");
	}
}

static WORKER void unmapped(unsigned long instructions)
{
	char *hole = mmap(NULL, 16UL * PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	unsigned long turns = instructions / 2;

	asm volatile(SPIN_WITH(SP) : "+r"(turns) : "r"(hole) : SCRATCH, "cc", "memory");
}

static WORKER void descend(unsigned int depth, unsigned long instructions)
{
	if (depth)
		descend(depth - 1, instructions);
	else
		spin(instructions);
	asm volatile("");
}

static WORKER void deep(unsigned long instructions)
{
	descend(DEPTH, instructions);
}

static void *fill_stack(void *unused)
{
	char bytes[THREAD_STACK - 8 * PAGE];

	memset(bytes, 1, sizeof(bytes));
	asm volatile("" : : "r"(bytes) : "memory");
	return NULL;
}

static void churn_threads(unsigned long seconds)
{
	unsigned long long end = now_ns() + seconds * 1000ULL * MILLION;
	pthread_t threads[THREADS];
	pthread_attr_t attributes;

	pthread_attr_init(&attributes);
	pthread_attr_setstacksize(&attributes, THREAD_STACK);
	while (now_ns() < end) {
		for (int i = 0; i < THREADS; i++) {
			if (pthread_create(&threads[i], &attributes, fill_stack, NULL))
				errx(1, "cannot start a thread");
		}
		for (int i = 0; i < THREADS; i++)
			pthread_join(threads[i], NULL);
	}
}

int main(int argc, char **argv)
{
	unsigned long amount = argc == 3 ? positive_number(argv[2]) : 0;
	const char *mode = amount ? argv[1] : "";

	if (!strcmp(mode, "wild"))
		run_logged(wild, amount * MILLION, "hostile", mode);
	else if (!strcmp(mode, "unmapped"))
		run_logged(unmapped, amount * MILLION, "hostile", mode);
	else if (!strcmp(mode, "deep"))
		run_logged(deep, amount * MILLION, "hostile", "descend");
	else if (!strcmp(mode, "threads"))
		churn_threads(amount);
	else
		errx(2, "usage: hostile wild|unmapped|deep MILLIONS, or hostile threads SECONDS");
	return 0;
}
