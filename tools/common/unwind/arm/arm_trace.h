/* SPDX-License-Identifier: GPL-2.0 */
/* Finds the rule for any ARM or Thumb instruction by following the code that comes after it. */
#ifndef OPROFILE_COMMON_UNWIND_ARM_TRACE_H
#define OPROFILE_COMMON_UNWIND_ARM_TRACE_H

#include "tools/common/unwind/object_code.h"

/*
 * Pass @after_call if @place is a return address. Returns false if no path leads to
 * a return or to code that has a table, or if there is no memory.
 */
bool op_arm_trace_rule(const struct op_code *code, uint32_t place, bool after_call,
		       struct op_rule *rule);

#endif /* OPROFILE_COMMON_UNWIND_ARM_TRACE_H */
