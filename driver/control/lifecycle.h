/* SPDX-License-Identifier: GPL-2.0 */
/* Starts and stops runs, and changes settings. Callers have already checked privilege. */
#ifndef OPROFILE_LIFECYCLE_H
#define OPROFILE_LIFECYCLE_H

#include "driver/control/settings.h"

struct seq_file;

struct op_status {
	bool running;
	const struct op_run *run;	/* the current or last run; NULL before the first */
	const struct op_run *refused;	/* the last start, if it was refused; else NULL */
};

int op_control_init(void);
void op_control_exit(void);

int op_control_start(void);
int op_control_stop(void);
int op_control_restart(void);
bool op_control_running(void);

/* @setting is a field of op_settings. The setters return -EBUSY while sampling is on. */
int op_control_set(unsigned long *setting, unsigned long value);
int op_control_set_size(struct op_size *size, unsigned long value, bool named);
int op_control_set_name(struct op_slot *slot, const char *name);
int op_control_show_name(struct seq_file *out, const struct op_slot *slot);
void op_control_reset_sizes(void);

int op_control_open_reader(void);
void op_control_close_reader(void);

const char *op_control_backend_name(void);
/* Calls @show with the control mutex held, so that the status cannot change under it. */
int op_control_show(struct seq_file *out,
		    void (*show)(struct seq_file *out, const struct op_status *status));

#endif /* OPROFILE_LIFECYCLE_H */
