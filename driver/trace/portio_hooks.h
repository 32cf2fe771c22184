/* SPDX-License-Identifier: GPL-2.0 */
/* What the rest of the module calls in the port I/O tracer, on architectures that have one. */
#ifndef OPROFILE_PORTIO_HOOKS_H
#define OPROFILE_PORTIO_HOOKS_H

struct seq_file;

#ifdef CONFIG_OPROFILEFS_PORTIO
int op_portio_init(const char *command_line);
void op_portio_exit(void);
int op_portio_show(struct seq_file *out);
#else
static inline int op_portio_init(const char *command_line) { return 0; }
static inline void op_portio_exit(void) { }
static inline int op_portio_show(struct seq_file *out) { return 0; }
#endif

#endif /* OPROFILE_PORTIO_HOOKS_H */
