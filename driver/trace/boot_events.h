/* SPDX-License-Identifier: GPL-2.0 */
/* Brings up both systems of trace events, as the kernel's command line asks. */
#ifndef OPROFILE_TRACING_H
#define OPROFILE_TRACING_H

#include <linux/preempt.h>
#include <linux/rcupdate.h>

struct seq_file;

/* Whether the kernel may be copying events to its log. */
extern bool op_tp_printk;

/* Events need RCU, which an idle CPU may have left. tp_printk takes a lock, so not in an NMI. */
static inline bool op_may_trace(void)
{
	return rcu_is_watching() && !(op_tp_printk && in_nmi());
}

#ifdef CONFIG_EVENT_TRACING
/* Whatever this returns, op_portio_exit() undoes it. */
int op_tracing_init(void);
#else
static inline int op_tracing_init(void) { return 0; }
#endif

#ifdef CONFIG_OPROFILEFS_PORTIO
int op_portio_init(const char *command_line);
void op_portio_exit(void);
int op_portio_show(struct seq_file *out);
#else
static inline int op_portio_init(const char *command_line) { return 0; }
static inline void op_portio_exit(void) { }
static inline int op_portio_show(struct seq_file *out) { return 0; }
#endif

#endif /* OPROFILE_TRACING_H */
