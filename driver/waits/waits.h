/* SPDX-License-Identifier: GPL-2.0 */
/* Records where and for how long threads wait, for a run with `off_cpu`. Callers hold the control mutex. */
#ifndef OPROFILE_WAITS_H
#define OPROFILE_WAITS_H

#include "driver/run/run.h"

struct work_struct;

#ifdef CONFIG_TRACEPOINTS
/*
 * Does all that can fail. Call it before the side-band's hooks are added, so that a thread's last
 * waits are stamped earlier than its exit or exec. @review is scheduled when there is a new remark.
 */
int op_waits_prepare(struct op_run *run, struct work_struct *review);
/* Call once the events have their ids. */
void op_waits_start(const struct op_run *run);
void op_waits_review(struct op_run *run);
/* Reports the waits that still go on. Also undoes op_waits_prepare() alone. */
void op_waits_stop(void);
#else
static inline int op_waits_prepare(struct op_run *run, struct work_struct *review)
{
	return run->off_cpu ? op_refuse(run, -EOPNOTSUPP, "recording waits takes a kernel with TRACEPOINTS") : 0;
}

static inline void op_waits_start(const struct op_run *run) { }
static inline void op_waits_review(struct op_run *run) { }
static inline void op_waits_stop(void) { }
#endif

#endif /* OPROFILE_WAITS_H */
