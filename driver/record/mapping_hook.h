/* SPDX-License-Identifier: GPL-2.0 */
/* Reports each new mapping of a user process. */
#ifndef OPROFILE_MAPPING_HOOK_H
#define OPROFILE_MAPPING_HOOK_H

#include <linux/errno.h>

#ifdef CONFIG_KRETPROBES
int op_mapping_hook_init(void);
void op_mapping_hook_exit(void);
/* Call op_mapping_hook_stop() to undo this, even if it failed. */
int op_mapping_hook_start(void);
void op_mapping_hook_stop(void);
#else
static inline int op_mapping_hook_init(void) { return 0; }
static inline void op_mapping_hook_exit(void) { }
static inline int op_mapping_hook_start(void) { return -ENOENT; }
static inline void op_mapping_hook_stop(void) { }
#endif

#endif /* OPROFILE_MAPPING_HOOK_H */
