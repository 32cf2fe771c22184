/* SPDX-License-Identifier: GPL-2.0 */
/* The stage of --keep. It holds the latest records in memory, and passes them on only for a save. */
#ifndef OPROFILE_DEVICE_KEEP_H
#define OPROFILE_DEVICE_KEEP_H

#include "tools/device/stages/stage.h"

/* Whether the module should begin its stream anew, so that older records can be dropped later. */
bool keep_wants_restart(void);
/* Passes the window that ends at @end to the later stages, as a whole recording. It stays held. */
void keep_replay(struct stage *stage, uint64_t end);
/* Leaves all samples so far out of later saves. */
void keep_forget(void);

#endif /* OPROFILE_DEVICE_KEEP_H */
