/* SPDX-License-Identifier: GPL-2.0 */
/* What was written to the value files. Nothing is checked before a start. */
#ifndef OPROFILE_SETTINGS_H
#define OPROFILE_SETTINGS_H

#include "driver/uapi/abi.h"

enum op_choice {
	OP_AUTO,
	OP_NATIVE,
	OP_PERF,
	OP_POLL,
	OP_TIMER,
	OP_NR_CHOICES
};

struct op_slot {
	unsigned long enabled, event, count, unit_mask, kernel, user, extra;
};

struct op_settings {
	unsigned long buffer_size, buffer_watershed, cpu_buffer_size;
	unsigned long backtrace_depth, stack_size;
	unsigned long choice;
	struct op_slot slots[OP_MAX_SLOTS];
};

/* Written through the session, which refuses while sampling. */
extern struct op_settings op_settings;
extern const char *const op_choice_names[OP_NR_CHOICES];

void op_settings_init(enum op_choice choice);
void op_settings_reset_sizes(void);

#endif /* OPROFILE_SETTINGS_H */
