/* SPDX-License-Identifier: GPL-2.0 */
/* On PREEMPT_RT: reports mappings of files from a context where their paths can be looked up. */
#ifndef OPROFILE_LATE_NAMES_H
#define OPROFILE_LATE_NAMES_H

#include "driver/buffer/encode.h"

struct file;

/* Reports @mapping soon, under the path of @file. Preemption must be off. */
void op_name_later(const struct op_origin *origin, const struct op_mapping *mapping,
		   struct file *file);

#ifdef CONFIG_PREEMPT_RT
int op_late_names_init(void);
void op_late_names_exit(void);
/* Reports all the mappings that wait for their names. May sleep. */
void op_late_names_flush(void);
#else
static inline int op_late_names_init(void) { return 0; }
static inline void op_late_names_exit(void) { }
static inline void op_late_names_flush(void) { }
#endif

#endif /* OPROFILE_LATE_NAMES_H */
