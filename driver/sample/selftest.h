/* SPDX-License-Identifier: GPL-2.0 */
/* The self-test: whether a back end gives samples, and what one of its interrupts costs. */
#ifndef OPROFILE_SELFTEST_H
#define OPROFILE_SELFTEST_H

#include "driver/run/run.h"

void op_selftest_make_run(struct op_run *selftest, const struct op_run *run, unsigned int code);
/*
 * Runs on a CPU that has just started @selftest, and fails unless samples keep coming.
 * Raises selftest->interrupt_ns to this CPU's cost, if that is higher.
 */
int op_selftest_observe(struct op_run *selftest);
/* Counts one sample of the self-test. Runs in the overflow interrupt. */
void op_selftest_sample(const struct op_run *selftest);
/* Runs on the CPU, before the self-test starts there. */
void op_selftest_prepare(void);

#endif /* OPROFILE_SELFTEST_H */
