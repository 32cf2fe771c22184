/* SPDX-License-Identifier: GPL-2.0 */
/* Identifies the files of tasks in a chroot or a container, which the recorder cannot open. */
#ifndef OPROFILE_OTHER_ROOT_H
#define OPROFILE_OTHER_ROOT_H

#include "driver/buffer/encode.h"

struct file;

/* Takes the caller's root directory for the recorder's. Call before op_sideband_start(). */
void op_other_root_begin(void);
/* Whether the current task has another root directory than the recorder. */
bool op_has_other_root(void);
/*
 * Gives @mapping the build id of @file, if that is in the page cache. The id is stored at @id,
 * which has OP_BUILD_ID_MAX bytes. Sleeps only on PREEMPT_RT.
 */
void op_other_root_add_build_id(struct op_mapping *mapping, struct file *file, u8 *id);
/* Whether the recorder should hear of this mapping of the current task without delay. */
bool op_other_root_is_urgent(const struct op_mapping *mapping);

#endif /* OPROFILE_OTHER_ROOT_H */
