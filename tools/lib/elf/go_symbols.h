/* SPDX-License-Identifier: GPL-2.0 */
/* The names of a Go program's functions, which its runtime needs and stripping therefore keeps. */
#ifndef OPROFILE_LIB_ELF_GO_SYMBOLS_H
#define OPROFILE_LIB_ELF_GO_SYMBOLS_H

#include "tools/lib/elf/elf_file.h"

/* Adds nothing unless @file was linked by Go. The names live as long as the file. */
void op_go_add_symbols(const struct op_elf *file, struct op_symtab *symtab);

#endif /* OPROFILE_LIB_ELF_GO_SYMBOLS_H */
