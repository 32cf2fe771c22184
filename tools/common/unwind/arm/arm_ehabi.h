/* SPDX-License-Identifier: GPL-2.0 */
/* Reads ARM's own unwind tables, .ARM.exidx and .ARM.extab. */
#ifndef OPROFILE_COMMON_UNWIND_ARM_EHABI_H
#define OPROFILE_COMMON_UNWIND_ARM_EHABI_H

#include "tools/common/unwind/object_code.h"

/* An entry of .ARM.exidx. It covers the code up to the next entry's start. */
struct op_ehabi_entry {
	uint32_t start;
	bool can_unwind;
};

/* Returns false if @index has no entry at @position. */
bool op_ehabi_entry_at(const struct op_section *index, size_t position,
		       struct op_ehabi_entry *entry);
/* The rule is right in the body of a function, but not in its prologue or epilogue. */
bool op_ehabi_rule(const struct op_code *code, uint64_t address, struct op_rule *rule);
/* Whether .ARM.exidx says how to unwind at least one function. */
bool op_ehabi_has_rules(const struct op_code *code);

#endif /* OPROFILE_COMMON_UNWIND_ARM_EHABI_H */
