/* SPDX-License-Identifier: GPL-2.0 */
/* Helpers for workloads: loops of an exact number of instructions, and a log of when they ran. */
#ifndef OPROFILE_WORKLOAD_H
#define OPROFILE_WORKLOAD_H

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define MILLION 1000000UL

#define QUOTE(name) #name
#define NAME_OF(name) QUOTE(name)

/* Keeps the compiler from inlining or cloning a function, or merging it with an identical one. */
#if __has_attribute(noipa)
#define WORKER __attribute__((noipa))
#else
#define WORKER __attribute__((noinline))
#endif

/* Runs that many instructions, of which every second one is a branch. */
static inline __attribute__((always_inline)) void spin_branching(unsigned long instructions)
{
	unsigned long turns = instructions / 2;

#if defined(__arm__) || defined(__aarch64__)
	asm volatile("1: subs %0, %0, #1; bne 1b" : "+r"(turns) : : "cc");
#else
	asm volatile("1: dec %0; jnz 1b" : "+r"(turns) : : "cc");
#endif
}

/*
 * Runs that many instructions, of which one in 32 is a branch. The emulator counts the others
 * without having to run them, which keeps tests quick.
 */
static inline __attribute__((always_inline)) void spin(unsigned long instructions)
{
	unsigned long turns = (instructions + 31) / 32;

#if defined(__arm__) || defined(__aarch64__)
	asm volatile("1: .rept 30; nop; .endr; subs %0, %0, #1; bne 1b" : "+r"(turns) : : "cc");
#else
	asm volatile("1: .rept 30; nop; .endr; dec %0; jnz 1b" : "+r"(turns) : : "cc");
#endif
}

/* Returns the time on the clock that samples are stamped with. */
static inline unsigned long long now_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1000000000ULL + now.tv_nsec;
}

/* Logs a span: this thread has been in @symbol of @image from @start until now. */
static inline void log_span(unsigned long long start, const char *image,
			    const char *symbol)
{
	unsigned long long end = now_ns();

	dprintf(STDOUT_FILENO, "span %d %llu %llu %s %s\n", gettid(), start, end,
		image, symbol);
}

static inline void run_logged(void (*work)(unsigned long), unsigned long instructions,
			      const char *image, const char *symbol)
{
	unsigned long long start = now_ns();

	work(instructions);
	log_span(start, image, symbol);
}

static inline unsigned long positive_number(const char *text)
{
	char *end;
	unsigned long number = strtoul(text, &end, 0);

	if (*end || !number)
		errx(2, "'%s' is not a positive number", text);
	return number;
}

#endif /* OPROFILE_WORKLOAD_H */
