/* SPDX-License-Identifier: GPL-2.0 */
/* Looks up CPU types and their events, in the tables that the module also uses. */
#ifndef OPROFILE_DEVICE_CPU_TYPES_H
#define OPROFILE_DEVICE_CPU_TYPES_H

#include "driver/uapi/event_table.h"

#define EVENT_NAME_MAX		95
/* The edge, invert and counter mask bits of an x86 event select register. */
#define X86_EXTRA_BITS		0xff840000ULL
/* All bits that a raw x86 event may set: the code, the unit mask and the extra bits. */
#define X86_RAW_BITS		(0xf0000ffffULL | X86_EXTRA_BITS)

/* Returns NULL, after printing an error, for an unknown type. */
const struct op_cpu_desc *cpu_find(const char *cpu_type);
bool cpu_is_x86(const struct op_cpu_desc *cpu);
bool cpu_has_counters(const struct op_cpu_desc *cpu);
/* Indexes all of a CPU's tables as one list. Returns NULL past its end. */
const struct op_event_desc *cpu_event_at(const struct op_cpu_desc *cpu, unsigned int index);
const struct op_event_desc *cpu_cycles_event(const struct op_cpu_desc *cpu);
/* Ignores letter case. Returns NULL if the tables lack the name. */
const struct op_event_desc *cpu_event_named(const struct op_cpu_desc *cpu, const char *name);
void print_cpu_types(void);

#endif /* OPROFILE_DEVICE_CPU_TYPES_H */
