/* SPDX-License-Identifier: GPL-2.0 */
/* The setup: the values of the module's files, as read from it or derived from the settings. */
#ifndef OPROFILE_DEVICE_SETUP_H
#define OPROFILE_DEVICE_SETUP_H

#include "tools/device/module/oprofilefs.h"
#include "tools/device/module/user_settings.h"

struct setup {
	struct event slots[OP_MAX_SLOTS];
	uint64_t enabled[OP_MAX_SLOTS];
	unsigned int slot_count;
	char backend[FS_WORD_MAX];
	uint64_t backtrace_depth, stack_size, table_unwind, frequency, count_pid, off_cpu;
	uint64_t buffer_size, cpu_buffer_size;	/* 0 leaves the size to the module */
	uint64_t buffer_watershed;
};

/* Returns this machine's CPU type, and enables its model-specific events. */
const struct op_cpu_desc *setup_cpu(void);
/* The remaining functions need the file system to be mounted. */
void setup_read(struct setup *setup);
/* These two modify a setup from setup_read(), and refuse what the CPU cannot do. */
int setup_apply_settings(struct setup *setup, const struct settings *settings);
int setup_apply_daemon_events(struct setup *setup, char *list);
int setup_write(const struct setup *setup);

#endif /* OPROFILE_DEVICE_SETUP_H */
