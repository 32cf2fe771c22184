/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Compares a file's timestamp, which comes from the wall clock, with a time of now_ns(). The wall
 * clock can be stepped at any moment: a board without an RTC does that when it first reaches NTP.
 */
#ifndef OPROFILE_DEVICE_WALL_CLOCK_H
#define OPROFILE_DEVICE_WALL_CLOCK_H

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

/* Looks for a step. Call it before the first time that will be compared, and then regularly. */
void wall_clock_watch(void);
/* Whether @stamp can have been made after @time. If a step leaves that open, the answer is yes. */
bool stamped_after(struct timespec stamp, uint64_t time);

#endif /* OPROFILE_DEVICE_WALL_CLOCK_H */
