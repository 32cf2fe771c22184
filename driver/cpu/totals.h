/* SPDX-License-Identifier: GPL-2.0 */
/* Adds up each slot's events in 64 bits, for the file N/total. */
#ifndef OPROFILE_TOTALS_H
#define OPROFILE_TOTALS_H

#include "driver/run/run.h"

/* No CPU may be counting. */
void op_totals_zero(void);

/* These two run on the CPU, with interrupts off, while its counters run. */
void op_totals_start(const struct op_run *run, unsigned long events);
void op_totals_update(void);
/* Runs on the CPU, before its counters stop. May sleep. */
void op_totals_stop(void);

/* Adds a warning to @run if a counter went unread for so long that it may have wrapped. */
void op_totals_review(struct op_run *run);
/* Returns the total up to this moment. Needs no lock, but may sleep. */
u64 op_totals_read(unsigned int cpu, unsigned int slot);

#endif /* OPROFILE_TOTALS_H */
