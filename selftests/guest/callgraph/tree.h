/* SPDX-License-Identifier: GPL-2.0 */
/* What tree.c and library.c, the two parts of the known call tree, share. */
#ifndef OPROFILE_TREE_H
#define OPROFILE_TREE_H

#include "selftests/workloads/workload.h"

/* Hides a value from the compiler, so that no work is folded and no call becomes a jump. */
static __always_inline unsigned int opaque(unsigned int value)
{
	asm volatile("" : "+r"(value));
	return value;
}

/* Does very little, so that a good share of the samples falls in prologues and epilogues. */
static __always_inline unsigned int work(unsigned int seed)
{
	for (unsigned int turns = (seed >> 4 & 7) + 1; turns; turns--)
		seed = opaque(seed * 5 + 1);
	return seed;
}

unsigned int in_library(unsigned int (*function)(unsigned int), unsigned int seed);

#endif /* OPROFILE_TREE_H */
