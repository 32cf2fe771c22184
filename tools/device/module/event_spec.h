/* SPDX-License-Identifier: GPL-2.0 */
/* Event names and specifications, checked against one CPU's tables. */
#ifndef OPROFILE_DEVICE_EVENTS_H
#define OPROFILE_DEVICE_EVENTS_H

#include <stdint.h>

#include "driver/uapi/abi.h"
#include "driver/uapi/event_table.h"

#define EVENT_NAME_MAX		95
#define EVENT_SPEC_MAX		160
#define DEFAULT_EVENT_COUNT	100000
/* Edge, invert and counter mask, in an x86 event select register. */
#define X86_EXTRA_BITS		0xff840000ULL
#define X86_RAW_BITS		(0xf0000ffffULL | X86_EXTRA_BITS)

/* What one slot is set to. */
struct event {
	char name[EVENT_NAME_MAX];
	bool is_model_specific;		/* so the module does not know the name */
	uint64_t code, count, unit_mask, extra, kernel, user;
};

/* Says why if it returns NULL. */
const struct op_cpu_desc *cpu_find(const char *cpu_type);
bool cpu_is_x86(const struct op_cpu_desc *cpu);
bool cpu_has_counters(const struct op_cpu_desc *cpu);
const struct op_event_desc *cpu_cycles_event(const struct op_cpu_desc *cpu);
void print_cpu_types(void);
void print_event_list(const struct op_cpu_desc *cpu);

/* NAME[:count[:unitmask[:kernel[:user]]]], where NAME may be rNNNN or "default". */
int event_parse(const struct op_cpu_desc *cpu, const char *spec, struct event *event);
/* The daemon's form: name:code:slot:count:unitmask:kernel:user. */
int event_parse_slot(const struct op_cpu_desc *cpu, const char *spec, struct event *event,
		     unsigned int *slot);
int check_event_count(const struct op_cpu_desc *cpu, unsigned int events, unsigned int counters);

#endif /* OPROFILE_DEVICE_EVENTS_H */
