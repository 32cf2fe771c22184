/* SPDX-License-Identifier: GPL-2.0 */
/* A clock for measuring how long a step takes. */
#ifndef OPROFILE_LIB_BASE_STOPWATCH_H
#define OPROFILE_LIB_BASE_STOPWATCH_H

#include <time.h>

/* Seconds since an arbitrary moment. Subtract two readings to get a duration. */
static inline double op_seconds(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

#endif /* OPROFILE_LIB_BASE_STOPWATCH_H */
