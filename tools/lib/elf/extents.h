/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Where functions begin and end when their symbols do not say. Unwind tables have an
 * entry for each function, and stay in a stripped file.
 */
#ifndef OPROFILE_LIB_ELF_EXTENTS_H
#define OPROFILE_LIB_ELF_EXTENTS_H

#include "tools/lib/elf/elf_file.h"

/* Shrinks each symbol without a size, in the finished @symtab, to what is known to be its own. */
void op_bound_sizeless_symbols(const struct op_elf *file, struct op_symtab *symtab);
/*
 * Fills @nameless with the functions that @file's unwind tables show, and that no
 * symbol of the finished @named covers. Their raw_name is NULL.
 */
void op_find_nameless_functions(const struct op_elf *file, const struct op_symtab *named,
				struct op_symtab *nameless);

#endif /* OPROFILE_LIB_ELF_EXTENTS_H */
