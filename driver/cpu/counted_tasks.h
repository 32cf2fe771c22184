/* SPDX-License-Identifier: GPL-2.0 */
/* Follows the process that the file `count_pid` names, and the children that it starts. */
#ifndef OPROFILE_COUNTED_TASKS_H
#define OPROFILE_COUNTED_TASKS_H

#include "driver/run/run.h"

/*
 * Unless run->counted_pid is 0, has @leaving called whenever a CPU may switch between a
 * counted task and another. It is called with interrupts off, in the task that leaves.
 */
int op_counted_tasks_follow(struct op_run *run, void (*leaving)(void));
/* Call after every CPU has been detached. */
void op_counted_tasks_forget(void);

/* These two run on the CPU, and may sleep. */
int op_counted_tasks_attach(struct op_run *run);
void op_counted_tasks_detach(void);

/* True for every task if no process is followed. */
bool op_current_is_counted(void);

#endif /* OPROFILE_COUNTED_TASKS_H */
