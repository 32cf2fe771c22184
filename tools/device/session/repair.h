/* SPDX-License-Identifier: GPL-2.0 */
/*
 * While a recording is written, a mark lies beside it and says how much of it is
 * on the disk. A mark without a writer means a kill, a full disk or a power cut.
 */
#ifndef OPROFILE_DEVICE_REPAIR_H
#define OPROFILE_DEVICE_REPAIR_H

#include <stdbool.h>
#include <stdint.h>

/* Returns the descriptor that vouches for the writer while open, or -1 and errno. */
int repair_mark_create(int dir);
void repair_mark_advance(int mark, uint64_t synced_size);
void repair_mark_remove(int dir);
/*
 * If the recording in the directory was left unfinished, cuts a torn tail off,
 * notes the early end in it, and returns true.
 */
bool repair_recording(int dir);

#endif /* OPROFILE_DEVICE_REPAIR_H */
