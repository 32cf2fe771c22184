/* SPDX-License-Identifier: GPL-2.0 */
/* Gives the module the rules of the code that the unwinder passes through. */
#ifndef OPROFILE_DEVICE_RULE_WRITER_H
#define OPROFILE_DEVICE_RULE_WRITER_H

#include "driver/uapi/unwind_rules.h"
#include "tools/common/unwind/stack_walk.h"
#include "tools/device/unwind/lessons.h"

/* Makes the module create its cache of rules. If it cannot, this warns, and rules are dropped. */
void rule_writer_open(void);
/* Queues the rule for the current frame of @walk, and if it was missed, those of its function. */
void rule_writer_add(const struct op_walk *walk, const struct lesson *lesson);
void rule_writer_flush(void);

#endif /* OPROFILE_DEVICE_RULE_WRITER_H */
