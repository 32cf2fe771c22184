/* SPDX-License-Identifier: GPL-2.0 */
/* --fail-above: decides whether a comparison shows a regression. */
#ifndef OPROFILE_HOST_OPREPORT_GATE_H
#define OPROFILE_HOST_OPREPORT_GATE_H

#include "tools/host/opreport/model/report.h"

#define EXIT_REGRESSION	3

/*
 * Names, on standard error, each function whose share grew by more than @points and by
 * more than noise. Returns the exit status: EXIT_REGRESSION if there is one, or else
 * EXIT_FAILURE if there are too few samples to tell.
 */
int run_gate(const struct report *report, double points);

#endif /* OPROFILE_HOST_OPREPORT_GATE_H */
