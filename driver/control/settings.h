/* SPDX-License-Identifier: GPL-2.0 */
/* The values that were written to the setting files. They are checked only at a start. */
#ifndef OPROFILE_SETTINGS_H
#define OPROFILE_SETTINGS_H

#include "driver/run/run.h"

struct op_slot {
	unsigned long enabled, event, count, unit_mask, kernel, user, extra, vary, sample;
	/* What was written to N/name, and the event that the slot held at that moment. */
	struct {
		char text[OP_EVENT_NAME_SIZE];
		unsigned long event, unit_mask, extra;
	} name;
};

/* The size of a ring. Unless the user named it, a start may choose another. */
struct op_size {
	unsigned long value, default_value;
	bool named;
};

struct op_settings {
	struct op_size buffer_size, cpu_buffer_size;
	unsigned long buffer_watershed;
	unsigned long backtrace_depth, stack_size, table_unwind, frequency;
	unsigned long choice, count_pid, off_cpu;
	struct op_slot slots[OP_MAX_SLOTS];
};

/* Change these only through op_control_set*(), which refuse while sampling is on. */
extern struct op_settings op_settings;

void op_settings_init(enum op_choice choice);
void op_settings_reset_sizes(void);

void op_slot_set_name(struct op_slot *slot, const char *name);
/* Returns "" if the slot has no name, or now holds another event than the one named. */
const char *op_slot_name(const struct op_slot *slot);

#endif /* OPROFILE_SETTINGS_H */
