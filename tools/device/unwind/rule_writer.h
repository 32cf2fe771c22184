/* SPDX-License-Identifier: GPL-2.0 */
/* Translates the unwinder's steps into rules for the module, and writes them to it. */
#ifndef OPROFILE_DEVICE_RULE_WRITER_H
#define OPROFILE_DEVICE_RULE_WRITER_H

#include "driver/uapi/unwind_rules.h"
#include "tools/common/unwind/stack_walk.h"

/* Makes the module create its cache of rules. If it cannot, this warns, and rules are dropped. */
void rule_writer_open(void);
/* Queues the rule for the current frame of @walk, in one epoch of a process. */
void rule_writer_add(const struct op_walk *walk, uint32_t pid, uint32_t epoch);
void rule_writer_flush(void);

#endif /* OPROFILE_DEVICE_RULE_WRITER_H */
