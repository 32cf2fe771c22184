// SPDX-License-Identifier: GPL-2.0
/*
 * The part of the call tree that goes in a shared library. ARMv7 builds it for the other
 * instruction set than tree.c.
 */
#include "selftests/guest/callgraph/tree.h"

static WORKER unsigned int library_leaf(unsigned int seed)
{
	return work(seed);
}

unsigned int in_library(unsigned int (*function)(unsigned int), unsigned int seed)
{
	return work(function(library_leaf(seed)));
}
