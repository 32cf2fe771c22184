/* SPDX-License-Identifier: GPL-2.0 */
/* Finds the instructions around an interrupted one that are unwound by the same rule. */
#ifndef OPROFILE_COMMON_UNWIND_ARM_SAME_RULE_H
#define OPROFILE_COMMON_UNWIND_ARM_SAME_RULE_H

#include "tools/common/unwind/object_code.h"

void op_arm_find_places_of_rule(const struct op_code *code, uint64_t place,
				const struct op_rule *rule, op_places_found found, void *context);

#endif /* OPROFILE_COMMON_UNWIND_ARM_SAME_RULE_H */
