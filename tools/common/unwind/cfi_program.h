/* SPDX-License-Identifier: GPL-2.0 */
/* Turns DWARF call frame information into the rule for one address. */
#ifndef OPROFILE_COMMON_UNWIND_CFI_PROGRAM_H
#define OPROFILE_COMMON_UNWIND_CFI_PROGRAM_H

#include "tools/common/unwind/cfi_table.h"
#include "tools/common/unwind/rule_sink.h"

/* Returns false, and leaves @rule alone, if the table has no intact entry for @address. */
bool op_cfi_rule(const struct op_cfi_table *table, uint64_t address, struct op_rule *rule);
/*
 * Whether the entry for @address describes an epilogue, or its function has no frame. If not,
 * it may be right only at calls. For machines whose calls leave the stack pointer alone.
 */
bool op_cfi_is_exact(const struct op_cfi_table *table, uint64_t address);
/* Gives @sink each row of the entry for @address. Returns false if there is no such entry. */
bool op_cfi_describe(const struct op_cfi_table *table, uint64_t address,
		     const struct op_rule_sink *sink);

#endif /* OPROFILE_COMMON_UNWIND_CFI_PROGRAM_H */
