/* SPDX-License-Identifier: GPL-2.0 */
/* Translates the unwinder's rules into the module's formulas. */
#ifndef OPROFILE_DEVICE_RULE_FORMULAS_H
#define OPROFILE_DEVICE_RULE_FORMULAS_H

#include "driver/uapi/unwind_rules.h"
#include "tools/common/unwind/stack_walk.h"

/* For a rule that holds at many places. */
struct op_rule_step translate_rule(const struct op_machine *machine, const struct op_rule *rule);
/* For the place of @walk's current frame alone. */
struct op_rule_step translate_step(const struct op_walk *walk);

#endif /* OPROFILE_DEVICE_RULE_FORMULAS_H */
