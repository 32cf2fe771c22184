/* SPDX-License-Identifier: GPL-2.0 */
/* The table of threads that wait or have waited lately. Any of these may be called in the scheduler. */
#ifndef OPROFILE_WAITERS_H
#define OPROFILE_WAITERS_H

#include "driver/run/run.h"

struct task_struct;

/* The current task leaves its CPU. See op_wait_site_take_stack() for the last two arguments. */
void op_waiter_leaves(const struct op_run *run, enum op_wait kind, u64 now, unsigned long scheduler,
		      bool is_nested);
void op_waiter_wakes(const struct task_struct *task);
void op_waiter_runs(const struct op_run *run, const struct task_struct *task, u64 now);
/* Reports all that the current task has waited, and forgets its stacks. */
void op_waiter_forget(const struct op_run *run);

/* These three may sleep. */
void op_waiters_init(void);
/* Reports the time that has gathered, also of waits that still go on. */
void op_waiters_report(const struct op_run *run);
/* Reports all waits as if they had ended at @end, and empties the table. */
void op_waiters_finish(const struct op_run *run, u64 end);

#endif /* OPROFILE_WAITERS_H */
