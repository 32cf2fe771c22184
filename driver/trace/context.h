/* SPDX-License-Identifier: GPL-2.0 */
/* Tells when it is safe to emit a trace event, or to read the clock while tracing. */
#ifndef OPROFILE_CONTEXT_H
#define OPROFILE_CONTEXT_H

#include <linux/preempt.h>
#include <linux/rcupdate.h>

/* Set while port I/O is traced: reading the clock may then hit a kprobe on its port. */
extern bool op_clock_may_be_probed;

/* Whether tp_printk is on the command line, so that events may be printed to the kernel log. */
extern bool op_tp_printk;

/*
 * A trace event needs RCU, which does not watch an idle CPU. With tp_printk it also takes
 * a lock, which is not safe in an NMI.
 */
static inline bool op_may_trace(void)
{
	return rcu_is_watching() && !(op_tp_printk && in_nmi());
}

#endif /* OPROFILE_CONTEXT_H */
