/* SPDX-License-Identifier: GPL-2.0 */
/* Works out rules from A64 instructions, where the tables are missing or not exact. */
#ifndef OPROFILE_COMMON_UNWIND_A64_TRACE_H
#define OPROFILE_COMMON_UNWIND_A64_TRACE_H

#include "tools/common/unwind/arm64/a64_decode.h"

/* In bytes: how far before a place its prologue may lie. */
#define OP_A64_PROLOGUE_REACH	65536

/* Follows the code from @place until the caller is known. Leaves @rule alone on failure. */
bool op_a64_trace_rule(const struct op_code *code, uint64_t place, bool interrupted,
		       struct op_rule *rule);
/* For a function without a table whose return cannot be found: undoes its prologue. */
bool op_a64_prologue_rule(const struct op_code *code, uint64_t place, bool interrupted,
			  struct op_rule *rule);
/* Whether the instruction changes the stack pointer, or saves, sets or restores the frame record. */
bool op_a64_changes_frame(const struct op_a64_instruction *instruction);

#endif /* OPROFILE_COMMON_UNWIND_A64_TRACE_H */
