/* SPDX-License-Identifier: GPL-2.0 */
/* Symbols for the stubs in the procedure linkage table (PLT) of an ELF file. */
#ifndef OPROFILE_LIB_ELF_PLT_H
#define OPROFILE_LIB_ELF_PLT_H

#include "tools/lib/elf/elf_file.h"

/* Adds "name@plt" for each stub, on x86, ARM and AArch64. */
void op_plt_add_symbols(const struct op_elf *file, struct op_strings *names,
			struct op_symtab *symtab);

#endif /* OPROFILE_LIB_ELF_PLT_H */
