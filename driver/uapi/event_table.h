/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The events that each CPU has. The tables and their look-up are compiled into
 * the module, which names and checks events, and into the tools.
 */
#ifndef OPROFILE_EVENT_TABLE_H
#define OPROFILE_EVENT_TABLE_H

#ifdef __KERNEL__
#include <linux/string.h>
#include <linux/types.h>
#define OP_EVENT_TEXT(text)	NULL	/* only the tools show descriptions */
#else
#include <stdbool.h>
#include <string.h>
#define OP_EVENT_TEXT(text)	(text)
#endif

enum op_event_kind {
	OP_KIND_OTHER,
	OP_KIND_CYCLES,
	OP_KIND_INSTRUCTIONS,
};

/* If several names share a code and unit mask, recordings use the first. */
struct op_event_desc {
	const char *name;
	unsigned short code;
	unsigned char unit_mask;
	unsigned char mask_bits;	/* the unit mask bits that a user may choose among */
	enum op_event_kind kind;
	const char *text;
};

#define OP_EVENT(name, code, text) \
	{ name, code, 0, 0, OP_KIND_OTHER, OP_EVENT_TEXT(text) }
#define OP_MASKED(name, code, unit_mask, mask_bits, text) \
	{ name, code, unit_mask, mask_bits, OP_KIND_OTHER, OP_EVENT_TEXT(text) }
#define OP_CYCLES(name, code, text) \
	{ name, code, 0, 0, OP_KIND_CYCLES, OP_EVENT_TEXT(text) }
#define OP_INSTRUCTIONS(name, code, text) \
	{ name, code, 0, 0, OP_KIND_INSTRUCTIONS, OP_EVENT_TEXT(text) }

#define OP_MAX_EVENT_TABLES	5

struct op_cpu_desc {
	const char *cpu_type;
	const char *title;
	unsigned int counters;		/* the usual number; the module asks the hardware */
	/* Set if the tables list every code that the CPU has. Other codes are then refused. */
	bool complete;
	/* Each table ends with a NULL name, and the list with NULL. */
	const struct op_event_desc *tables[OP_MAX_EVENT_TABLES + 1];
};

/* Each ends with a NULL cpu_type, and has an entry for "timer". */
extern const struct op_cpu_desc op_arm_cpus[];
extern const struct op_cpu_desc op_x86_cpus[];

const struct op_cpu_desc *op_cpu_desc_find(const struct op_cpu_desc *cpus,
					   const char *cpu_type);
const struct op_event_desc *op_event_by_code(const struct op_cpu_desc *cpu,
					     unsigned int code,
					     unsigned int unit_mask);

#endif /* OPROFILE_EVENT_TABLE_H */
