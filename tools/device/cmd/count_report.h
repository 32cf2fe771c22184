/* SPDX-License-Identifier: GPL-2.0 */
/* Prints ocount's counts, as text or CSV. */
#ifndef OPROFILE_DEVICE_COUNT_REPORT_H
#define OPROFILE_DEVICE_COUNT_REPORT_H

#include <stdio.h>

#include "tools/device/module/event_spec.h"

#define ALL_CPUS	(-1)

struct count_report {
	FILE *out;
	bool is_csv;
	const struct op_cpu_desc *cpu;
	const struct event *events;
	unsigned int event_count;
	uint64_t elapsed;	/* nanoseconds from the start to the latest reading */
};

/* Introduces the counts of one reading. */
void print_count_heading(const struct count_report *report, bool is_first);
/* @counts has one for each event. */
void print_counts(const struct count_report *report, int cpu, const uint64_t *counts);

#endif /* OPROFILE_DEVICE_COUNT_REPORT_H */
