/* SPDX-License-Identifier: GPL-2.0 */
/* Keeps the stream's preamble true to the runs in it. The session serialises these. */
#ifndef OPROFILE_RECORDING_H
#define OPROFILE_RECORDING_H

#include "driver/control/run.h"

int op_recording_add_run(struct op_run *run, u64 hook_time, bool anew);
int op_recording_restart(const struct op_run *running);
void op_recording_add_remarks(const struct op_run *run, size_t from);
void op_recording_exit(void);

#endif /* OPROFILE_RECORDING_H */
