/* SPDX-License-Identifier: GPL-2.0 */
/* Brings a run to every CPU that is online, or comes online. The session serialises these. */
#ifndef OPROFILE_CPUS_H
#define OPROFILE_CPUS_H

#include <linux/workqueue.h>

#include "driver/run/run.h"

/* @review is scheduled when op_cpus_review() may have something new to say. */
void op_cpus_init(struct work_struct *review);

int op_cpus_attach(struct op_run *run);
void op_cpus_start(void);
void op_cpus_detach(void);

/* Adds remarks to the attached run. Returns a CPU whose interrupt has died, or -1. */
int op_cpus_review(struct op_run *run);

#endif /* OPROFILE_CPUS_H */
