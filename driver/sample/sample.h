/* SPDX-License-Identifier: GPL-2.0 */
/* The one entry point through which a back end delivers a sample. */
#ifndef OPROFILE_SAMPLE_H
#define OPROFILE_SAMPLE_H

#include "driver/run/run.h"

struct pt_regs;

/*
 * Call this from the overflow interrupt, which may be an NMI. Calls on one CPU must not
 * nest, so use the same kind of context for a whole run. @weight is used only in a polled
 * run.
 */
void op_sample(const struct op_event *event, struct pt_regs *regs, u32 weight);

#endif /* OPROFILE_SAMPLE_H */
