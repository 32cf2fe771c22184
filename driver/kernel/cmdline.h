/* SPDX-License-Identifier: GPL-2.0 */
#ifndef OPROFILE_CMDLINE_H
#define OPROFILE_CMDLINE_H

/* Returns a copy for kfree(), or an error pointer. */
char *op_read_command_line(void);

/* Calls @visit with the value of each @name, which is empty if none is given. */
int op_visit_arguments(const char *command_line, const char *name, void (*visit)(char *value));

#endif /* OPROFILE_CMDLINE_H */
