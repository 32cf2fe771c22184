/* SPDX-License-Identifier: GPL-2.0 */
/* Reads and parses the kernel's command line. */
#ifndef OPROFILE_CMDLINE_H
#define OPROFILE_CMDLINE_H

/* Returns a copy that the caller must kfree(), or an error pointer. */
char *op_read_command_line(void);

/* Calls @visit with the value of each argument called @name; "" if it has no value. */
int op_visit_arguments(const char *command_line, const char *name, void (*visit)(char *value));

#endif /* OPROFILE_CMDLINE_H */
