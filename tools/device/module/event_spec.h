/* SPDX-License-Identifier: GPL-2.0 */
/* Event names and specifications, checked against one CPU's tables. */
#ifndef OPROFILE_DEVICE_EVENT_SPEC_H
#define OPROFILE_DEVICE_EVENT_SPEC_H

#include <stdint.h>

#include "driver/uapi/abi.h"
#include "tools/device/module/cpu_types.h"

#define EVENT_SPEC_MAX		160
#define DEFAULT_EVENT_COUNT	100000

/* What one slot is set to. */
struct event {
	char name[EVENT_NAME_MAX];
	bool is_model_specific;		/* so the module does not know the name */
	uint64_t code, count, unit_mask, extra, kernel, user;
};

void print_event_list(const struct op_cpu_desc *cpu);

/* NAME[:count[:unitmask[:kernel[:user]]]], where NAME may be rNNNN or "default". */
int event_parse(const struct op_cpu_desc *cpu, const char *spec, struct event *event);
/* The daemon's form: name:code:slot:count:unitmask:kernel:user. */
int event_parse_slot(const struct op_cpu_desc *cpu, const char *spec, struct event *event,
		     unsigned int *slot);
int check_event_count(const struct op_cpu_desc *cpu, unsigned int events, unsigned int counters);

#endif /* OPROFILE_DEVICE_EVENT_SPEC_H */
