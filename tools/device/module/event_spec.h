/* SPDX-License-Identifier: GPL-2.0 */
/* Parses event specifications and lists events, for one CPU type. */
#ifndef OPROFILE_DEVICE_EVENT_SPEC_H
#define OPROFILE_DEVICE_EVENT_SPEC_H

#include <stdint.h>

#include "driver/uapi/abi.h"
#include "tools/device/module/cpu_types.h"

#define EVENT_SPEC_MAX		160
#define DEFAULT_EVENT_COUNT	100000

/* The settings of one of the module's counter slots. */
struct event {
	char name[EVENT_NAME_MAX];
	bool is_model_specific;		/* the module must be given the name */
	uint64_t code, count, unit_mask, extra, kernel, user, counts_only;
	uint64_t vary;			/* 1 unless the user named the count */
};

void print_event_list(const struct op_cpu_desc *cpu);

/* Parses NAME[:count[:unitmask[:kernel[:user]]]], where NAME may be rNNNN or "default". */
int event_parse(const struct op_cpu_desc *cpu, const char *spec, struct event *event);
/* Parses the form that oprofiled takes: name:code:slot:count:unitmask:kernel:user. */
int event_parse_slot(const struct op_cpu_desc *cpu, const char *spec, struct event *event,
		     unsigned int *slot);
int check_event_count(const struct op_cpu_desc *cpu, unsigned int events, unsigned int counters);

#endif /* OPROFILE_DEVICE_EVENT_SPEC_H */
