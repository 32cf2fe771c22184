/* SPDX-License-Identifier: GPL-2.0 */
/* Rules for ARM and Thumb functions that save the link register, from surveys of their code. */
#ifndef OPROFILE_COMMON_UNWIND_ARM_FUNCTION_H
#define OPROFILE_COMMON_UNWIND_ARM_FUNCTION_H

#include "tools/common/unwind/object_code.h"

/* Both return false, and do nothing, if no survey reaches @place. */
bool op_arm_surveyed_rule(const struct op_code *code, uint32_t place, bool interrupted,
			  struct op_rule *rule);
bool op_arm_describe_function(const struct op_code *code, uint64_t place, bool interrupted,
			      const struct op_rule_sink *sink);

#endif /* OPROFILE_COMMON_UNWIND_ARM_FUNCTION_H */
