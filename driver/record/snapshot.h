/* SPDX-License-Identifier: GPL-2.0 */
/* Describes the kernel, and the processes that already exist when a run starts. */
#ifndef OPROFILE_SNAPSHOT_H
#define OPROFILE_SNAPSHOT_H

#include "driver/buffer/blob.h"

int op_snapshot(struct op_blob *blob, u64 time, bool after_gap);
void op_snapshot_remember(void);
void op_snapshot_forget(void);

#endif /* OPROFILE_SNAPSHOT_H */
