/* SPDX-License-Identifier: GPL-2.0 */
/* Works out rules from A64 instructions, where the tables are missing or not exact. */
#ifndef OPROFILE_COMMON_UNWIND_A64_TRACE_H
#define OPROFILE_COMMON_UNWIND_A64_TRACE_H

#include "tools/common/unwind/arm64/a64_decode.h"

/* Follows the code from @place until the caller is known. Leaves @rule alone on failure. */
bool op_a64_trace_rule(const struct op_code *code, uint64_t place, bool interrupted,
		       struct op_rule *rule);
/* For a function that never returns: undoes its prologue. The rule is only a guess. */
bool op_a64_prologue_rule(const struct op_code *code, uint64_t place, struct op_rule *rule);
/* Whether the instruction changes the stack pointer, or saves, sets or restores the frame record. */
bool op_a64_changes_frame(const struct op_a64_instruction *instruction);

#endif /* OPROFILE_COMMON_UNWIND_A64_TRACE_H */
