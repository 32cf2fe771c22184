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

/*
 * Declares that @cpu is the one that libpfm4 describes, which is normally this machine's. For
 * any other CPU type, the list of model-specific events is empty.
 */
void model_events_enable(const struct op_cpu_desc *cpu);
bool model_events_are_installed(void);

/* Starts listing the event called @name, or all events if @name is NULL. */
void model_events_open(struct model_events *list, const struct op_cpu_desc *cpu, const char *name);
/* The strings in @event are valid until the next call. */
bool model_events_next(struct model_events *list, struct model_event *event);
void model_events_close(struct model_events *list);

#endif /* OPROFILE_DEVICE_MODEL_EVENTS_H */
