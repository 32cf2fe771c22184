/* SPDX-License-Identifier: GPL-2.0 */
/* Brings a run to every CPU that is online, or comes online. Callers hold the control mutex. */
#ifndef OPROFILE_CPUS_H
#define OPROFILE_CPUS_H

#include <linux/workqueue.h>

#include "driver/run/run.h"

/* @review is scheduled whenever op_cpus_review() may have something new to report. */
void op_cpus_init(struct work_struct *review);

int op_cpus_attach(struct op_run *run);
void op_cpus_start(void);
void op_cpus_detach(void);

/*
 * Adds warnings about stalled counters and uncovered CPUs to @run, which is the attached
 * one. Returns a CPU whose overflow interrupt has stopped arriving, or -1.
 */
int op_cpus_review(struct op_run *run);

#endif /* OPROFILE_CPUS_H */
