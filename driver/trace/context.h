/* SPDX-License-Identifier: GPL-2.0 */
/* Tells when it is safe to emit a trace event, or to read the clock while tracing. */
#ifndef OPROFILE_CONTEXT_H
#define OPROFILE_CONTEXT_H

#include <linux/preempt.h>
#include <linux/rcupdate.h>

/* Set while port I/O is traced, since the clock may be a port. */
extern bool op_clock_may_be_probed;

/* Whether the kernel may be copying events to its log. */
extern bool op_tp_printk;

/* Events need RCU, which an idle CPU may have left. tp_printk takes a lock, so not in an NMI. */
static inline bool op_may_trace(void)
{
	return rcu_is_watching() && !(op_tp_printk && in_nmi());
}

#endif /* OPROFILE_CONTEXT_H */
