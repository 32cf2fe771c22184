/* SPDX-License-Identifier: GPL-2.0 */
/* Finds out whether a back end gives samples, and what one of its interrupts costs. */
#ifndef OPROFILE_SELFTEST_H
#define OPROFILE_SELFTEST_H

#include "driver/run/run.h"

void op_selftest_make_run(struct op_run *selftest, const struct op_run *run);
/* On a CPU that has just started @selftest. Raises selftest->interrupt_ns to this CPU's. */
int op_selftest_observe(struct op_run *selftest);
/* The overflow interrupt: all that becomes of a selftest's sample. */
void op_selftest_sample(const struct op_run *selftest);
/* On the CPU, before the start. */
void op_selftest_prepare(void);

#endif /* OPROFILE_SELFTEST_H */
