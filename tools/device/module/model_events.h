/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Model-specific x86 events, from the optional helper oppfm. It prints a line
 * for the name that it is given, or without one for every usable event:
 *
 *	NAME <tab> RAW CODE IN HEX <tab> DESCRIPTION
 *	NAME <tab> <tab> WHY IT CANNOT BE USED
 *
 * An unknown name gets no line.
 */
#ifndef OPROFILE_DEVICE_MODEL_EVENTS_H
#define OPROFILE_DEVICE_MODEL_EVENTS_H

#include <stdint.h>
#include <stdio.h>
#include <sys/types.h>

#include "tools/device/module/cpu_types.h"

struct model_event {
	const char *name, *text;
	bool is_usable;
	uint64_t raw;
};

struct model_events {
	FILE *lines;
	pid_t helper;
	char line[1024];
};

/* libpfm4 speaks of this machine, so any other CPU has no such events. */
void model_events_enable(const struct op_cpu_desc *cpu);
bool model_events_are_installed(void);

/* Of one name, or with NULL of all. An event is valid until the next is read. */
void model_events_open(struct model_events *list, const struct op_cpu_desc *cpu, const char *name);
bool model_events_next(struct model_events *list, struct model_event *event);
void model_events_close(struct model_events *list);

#endif /* OPROFILE_DEVICE_MODEL_EVENTS_H */
