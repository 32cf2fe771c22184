/* SPDX-License-Identifier: GPL-2.0 */
/* Finds out whether a back end gives samples, and what one of its interrupts costs. */
#ifndef OPROFILE_TRIAL_H
#define OPROFILE_TRIAL_H

#include "driver/control/run.h"

/* On a CPU that has just started @trial. Raises trial->interrupt_ns to this CPU's. */
int op_trial_observe(struct op_run *trial);
/* The overflow interrupt: all that becomes of a trial's sample. */
void op_trial_sample(const struct op_run *trial);
/* On the CPU, before the start. */
void op_trial_prepare(void);

#endif /* OPROFILE_TRIAL_H */
