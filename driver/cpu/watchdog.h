/* SPDX-License-Identifier: GPL-2.0 */
/* Detects stalled counters and restarts them. */
#ifndef OPROFILE_WATCHDOG_H
#define OPROFILE_WATCHDOG_H

#include <linux/workqueue.h>

#include "driver/run/run.h"

/* @alarm is scheduled whenever a counter had to be restarted. */
void op_watchdog_init(struct work_struct *alarm);
/* Runs on the CPU that is to be watched. */
void op_watchdog_start(const struct op_run *run);
void op_watchdog_stop(unsigned int cpu);

/* Whether the CPU's counters have overflowed several times in a row without an interrupt. */
bool op_watchdog_found_silence(unsigned int cpu);
/* A bit for each event whose counter could not be started again. */
unsigned long op_watchdog_lost_events(unsigned int cpu);
/* Whether a stalled counter was restarted successfully during this run. */
bool op_watchdog_revived(unsigned int cpu);

#endif /* OPROFILE_WATCHDOG_H */
