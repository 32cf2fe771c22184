/* SPDX-License-Identifier: GPL-2.0 */
/* Symbols as --demangle, --include-symbols and --exclude-symbols want them. */
#ifndef OPROFILE_HOST_COMMON_SYMBOL_NAMES_H
#define OPROFILE_HOST_COMMON_SYMBOL_NAMES_H

#include "tools/lib/symbols/symtab.h"

#define OP_NO_SYMBOLS	"(no symbols)"

/* It lasts as long as the symbol, which may be NULL. */
const char *op_shown_name(struct op_symbol *symbol);
/* Slow, so ask once for each symbol. A C++ name matches without its parameters too. */
bool op_symbol_is_wanted(struct op_symbol *symbol);

#endif /* OPROFILE_HOST_COMMON_SYMBOL_NAMES_H */
