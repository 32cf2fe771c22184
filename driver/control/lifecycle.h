/* SPDX-License-Identifier: GPL-2.0 */
/* Starts and stops runs, for the file system. Callers have checked privilege. */
#ifndef OPROFILE_SESSION_H
#define OPROFILE_SESSION_H

#include <linux/types.h>

struct op_slot;
struct seq_file;

int op_session_init(void);
void op_session_exit(void);

int op_session_start(void);
int op_session_stop(void);
int op_session_restart(void);
bool op_session_running(void);

/* @setting is a field of op_settings. */
int op_session_set(unsigned long *setting, unsigned long value);
int op_session_set_name(struct op_slot *slot, const char *name);
int op_session_show_name(struct seq_file *out, const struct op_slot *slot);
void op_session_reset_sizes(void);

int op_session_open_reader(void);
void op_session_close_reader(void);

const char *op_session_backend_name(void);
int op_session_show_status(struct seq_file *out);
int op_session_show_state(struct seq_file *out);

#endif /* OPROFILE_SESSION_H */
