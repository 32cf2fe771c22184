/* SPDX-License-Identifier: GPL-2.0 */
/* Opens each run in the stream with the right preamble. Callers hold the control mutex. */
#ifndef OPROFILE_OPENING_H
#define OPROFILE_OPENING_H

#include "driver/run/run.h"

int op_opening_add_run(struct op_run *run, u64 hook_time, bool new_stream);
int op_opening_restart(const struct op_run *running);
void op_opening_add_remarks(const struct op_run *run, size_t from);
void op_opening_exit(void);

#endif /* OPROFILE_OPENING_H */
