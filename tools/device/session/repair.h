/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Repairs a recording after a kill, a full disk or a power cut. While a recording is written, a
 * locked file beside it, the mark, holds the size that has been synced to the disk. A mark that
 * nobody has locked shows that the recorder did not finish.
 */
#ifndef OPROFILE_DEVICE_REPAIR_H
#define OPROFILE_DEVICE_REPAIR_H

#include <stdbool.h>
#include <stdint.h>

/*
 * The recording is the file @name in @dir. Its mark is ".NAME.unfinished", but that of a perf.data
 * is plain ".unfinished".
 */

/* Creates the mark. Returns a descriptor that keeps it locked while open, or -1 with errno set. */
int repair_mark_create(int dir, const char *name);
void repair_mark_advance(int mark, uint64_t synced_size);
void repair_mark_remove(int dir, const char *name);
/*
 * If the recording was left unfinished, truncates any damaged tail, appends a note that the
 * recording ends early, and returns true.
 */
bool repair_recording(int dir, const char *name);

#endif /* OPROFILE_DEVICE_REPAIR_H */
