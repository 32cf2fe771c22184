/* SPDX-License-Identifier: GPL-2.0 */
/* Reads clocks, in nanoseconds. */
#ifndef OPROFILE_DEVICE_CLOCK_H
#define OPROFILE_DEVICE_CLOCK_H

#include <stdint.h>
#include <time.h>

#define NS_PER_MS	1000000ULL
#define NS_PER_SECOND	1000000000ULL
/* File timestamps come from a coarse clock, and can be this much too early. */
#define FILE_TIME_SLACK	(20 * NS_PER_MS)

static inline uint64_t timespec_ns(struct timespec time)
{
	return time.tv_sec * NS_PER_SECOND + time.tv_nsec;
}

static inline uint64_t clock_ns(clockid_t clock)
{
	struct timespec now;

	clock_gettime(clock, &now);
	return timespec_ns(now);
}

/* The current time, on the clock that the module stamps records with. */
static inline uint64_t now_ns(void)
{
	return clock_ns(CLOCK_MONOTONIC);
}

#endif /* OPROFILE_DEVICE_CLOCK_H */
