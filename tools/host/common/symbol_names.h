/* SPDX-License-Identifier: GPL-2.0 */
/* Applies --demangle, --include-symbols and --exclude-symbols to symbols. */
#ifndef OPROFILE_HOST_COMMON_SYMBOL_NAMES_H
#define OPROFILE_HOST_COMMON_SYMBOL_NAMES_H

#include "tools/lib/elf/symtab.h"

#define OP_NO_SYMBOLS	"(no symbols)"

/* Returns the name to print, valid as long as @symbol is. NULL gives OP_NO_SYMBOLS. */
const char *op_shown_name(struct op_symbol *symbol);
/*
 * Whether -i and -e let @symbol through. A C++ name also matches without its
 * parameters, or in its shortest form. This is slow, so callers keep the answer.
 */
bool op_symbol_is_wanted(struct op_symbol *symbol);
/* The same for -e alone: whether it names @symbol. */
bool op_symbol_is_excluded(struct op_symbol *symbol);

#endif /* OPROFILE_HOST_COMMON_SYMBOL_NAMES_H */
