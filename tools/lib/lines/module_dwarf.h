/* SPDX-License-Identifier: GPL-2.0 */
/* A kernel module is a relocatable file, so the addresses in its DWARF must be relocated. */
#ifndef OPROFILE_LIB_LINES_MODULE_DWARF_H
#define OPROFILE_LIB_LINES_MODULE_DWARF_H

#include <elfutils/libdwfl.h>

#include "tools/lib/elf/elf_file.h"

/* The module's text is placed from here on. It must not be at 0, which marks discarded code. */
#define OP_MODULE_TEXT	0x10000

/* Returns NULL on failure. In any case, pass *@owner to dwfl_end() when done with the result. */
Dwarf *op_relocate_module(const struct op_elf *file, Dwfl **owner);

#endif /* OPROFILE_LIB_LINES_MODULE_DWARF_H */
