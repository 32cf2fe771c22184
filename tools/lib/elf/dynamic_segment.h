/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The tables that the dynamic loader uses, found through the program headers. They are
 * the only source of names in a file whose section headers were stripped, as by sstrip.
 */
#ifndef OPROFILE_LIB_ELF_DYNAMIC_SEGMENT_H
#define OPROFILE_LIB_ELF_DYNAMIC_SEGMENT_H

#include <gelf.h>

#include "tools/common/cursor.h"

/* Any table may be absent. They live as long as the Elf. */
struct op_dynamic {
	Elf_Data *symbols;
	Elf_Data *plt_relocations;
	struct op_cursor strings;
	uint64_t got;
};

struct op_dynamic op_dynamic_read(Elf *elf, bool swap);
/* The name of one of the symbols, or "". */
const char *op_dynamic_name(const struct op_dynamic *dynamic, const GElf_Sym *symbol);

#endif /* OPROFILE_LIB_ELF_DYNAMIC_SEGMENT_H */
