// SPDX-License-Identifier: GPL-2.0
/*
 * tree own|libc ROUNDS: a known call tree, with every shape of frame that a
 * compiler makes. "own" stays in this code, in the main thread and then in
 * another. "libc" passes through the C library, signals and the kernel.
 * selftests/support/stacks.py holds the same tree.
 */
#include <alloca.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <string.h>

#include "selftests/guest/callgraph/tree.h"

#define RECURSION_DEPTH	5
#define HANDLER_ROUNDS	150

static unsigned long rounds;
static unsigned int (*round_function)(unsigned int);

static WORKER unsigned int leaf(unsigned int seed)
{
	return work(seed);
}

static WORKER unsigned int deepest(unsigned int seed)
{
	return work(seed);
}

static WORKER unsigned int recurse(unsigned int depth, unsigned int seed)
{
	return work(depth > 1 ? recurse(opaque(depth - 1), seed) : deepest(seed));
}

/* Most pages of this frame are never touched, so the copy has to cross absent pages. */
static WORKER unsigned int large_frame(unsigned int seed)
{
	unsigned int words[2400];

	words[0] = seed;
	asm volatile("" : : "r"(words) : "memory");
	return work(leaf(words[0]));
}

static WORKER unsigned int variable_frame(unsigned int seed)
{
	unsigned int *words = alloca((seed & 0x70) + 8);

	words[0] = seed;
	asm volatile("" : : "r"(words) : "memory");
	return work(leaf(words[0]));
}

static WORKER unsigned int aligned_frame(unsigned int seed)
{
	_Alignas(64) unsigned int word = seed;

	asm volatile("" : : "r"(&word) : "memory");
	return work(leaf(word));
}

static WORKER unsigned int many_registers(unsigned int seed)
{
	unsigned int a = opaque(seed), b = opaque(a), c = opaque(b), d = opaque(c), e = opaque(d);

#ifdef __ARM_PCS_VFP
	asm volatile("" : : : "d8", "d9");
#endif
	return work(leaf(leaf(seed) + a) ^ b) + c * d + e;
}

static WORKER unsigned int variadic(unsigned int seed, ...)
{
	va_list arguments;

	va_start(arguments, seed);
	seed = leaf(seed + va_arg(arguments, unsigned int));
	va_end(arguments);
	return work(seed);
}

/* The early return needs no frame, so the compiler sets one up only on the other path. */
static WORKER unsigned int early_exit(unsigned int seed)
{
	if (seed & 0x100)
		return seed + 1;
	return work(leaf(seed));
}

static WORKER unsigned int jumped_to(unsigned int seed)
{
	return work(leaf(seed));
}

static WORKER unsigned int tail_caller(unsigned int seed)
{
	return jumped_to(leaf(seed) + 1);
}

static WORKER unsigned int switcher(unsigned int seed)
{
	switch (seed >> 8 & 7) {
	case 0:
		return opaque(leaf(seed + 3));
	case 1:
		return opaque(leaf(seed ^ 9)) + 1;
	case 2:
		return work(seed);
	case 3:
		return opaque(leaf(seed * 3)) ^ seed;
	case 4:
		return opaque(seed + 11);
	case 5:
		return opaque(leaf(~seed)) - seed;
	default:
		return seed + 7;
	}
}

static WORKER unsigned int called_back(unsigned int seed)
{
	return work(leaf(seed));
}

static WORKER unsigned int own_round(unsigned int seed)
{
	seed = recurse(opaque(RECURSION_DEPTH), seed);
	seed = aligned_frame(variable_frame(large_frame(seed)));
	seed = variadic(many_registers(seed), 1U);
	seed = switcher(tail_caller(early_exit(seed)));
	return opaque(in_library(called_back, seed));
}

static WORKER int compare(const void *a, const void *b)
{
	return (int)opaque(leaf(*(const unsigned int *)a) - *(const unsigned int *)b);
}

static WORKER unsigned int sorter(unsigned int seed)
{
	unsigned int numbers[16];

	for (int i = 0; i < 16; i++)
		numbers[i] = seed * i;
	qsort(numbers, 16, sizeof(*numbers), compare);
	return numbers[0] + seed + 1;
}

static WORKER unsigned int printer(unsigned int seed)
{
	char text[64];

	snprintf(text, sizeof(text), "%u %20x", seed, seed);
	return seed + strlen(text);
}

/* The number of calls varies, so that rounds cannot fall in step with the samples. */
static WORKER unsigned int system_caller(unsigned int seed)
{
	for (unsigned int calls = (seed * 2654435761U >> 28) + 1; calls; calls--)
		seed += getppid();
	return opaque(seed + now_ns());
}

static WORKER void handler(int number)
{
	for (int i = 0; i < HANDLER_ROUNDS; i++)
		number = (int)leaf(number);
	opaque(number);
}

static WORKER unsigned int signaller(unsigned int seed)
{
	return opaque(seed + kill(getpid(), seed & 0x100 ? SIGUSR1 : SIGUSR2));
}

static WORKER unsigned int libc_round(unsigned int seed)
{
	return opaque(signaller(system_caller(printer(sorter(seed)))));
}

static WORKER unsigned int repeat(void)
{
	unsigned int seed = 1;

	for (unsigned long i = 0; i < rounds; i++)
		seed = round_function(seed + i);
	return seed;
}

static WORKER void *run(void *name)
{
	unsigned long long start;

	/* Run one round unlogged, so that the dynamic loader has bound every function. */
	round_function(1);
	start = now_ns();
	opaque(repeat());
	log_span(start, name, round_function == own_round ? "own" : "libc");
	return NULL;
}

int main(int argc, char **argv)
{
	struct sigaction action = { .sa_handler = handler };
	pthread_t thread;

	if (argc != 3)
		errx(2, "usage: tree own|libc ROUNDS");
	round_function = strcmp(argv[1], "own") ? libc_round : own_round;
	rounds = positive_number(argv[2]);
	/* The kernel builds one kind of signal frame with SA_SIGINFO, and another without. */
	sigaction(SIGUSR1, &action, NULL);
	action.sa_flags = SA_SIGINFO;
	sigaction(SIGUSR2, &action, NULL);

	run(basename(argv[0]));
	if (round_function != own_round)
		return 0;
	return pthread_create(&thread, NULL, run, basename(argv[0])) || pthread_join(thread, NULL);
}
