/* SPDX-License-Identifier: GPL-2.0 */
/* The one entry point through which a back end delivers a sample. */
#ifndef OPROFILE_SAMPLE_H
#define OPROFILE_SAMPLE_H

#include "driver/run/run.h"

struct pt_regs;

/*
 * Call this from the overflow interrupt, which may be an NMI. Calls on one CPU must not
 * nest, so use the same kind of context for a whole run. In a polled run, @weight is the
 * count since the last poll. Otherwise it comes from op_late_periods(), or is 0 if nothing
 * can hold the interrupt back.
 */
void op_sample(const struct op_event *event, struct pt_regs *regs, u32 weight);

#endif /* OPROFILE_SAMPLE_H */
