/* SPDX-License-Identifier: GPL-2.0 */
/* The kernel's symbols, from a copy of /proc/kallsyms. */
#ifndef OPROFILE_LIB_SYMBOLS_KALLSYMS_H
#define OPROFILE_LIB_SYMBOLS_KALLSYMS_H

#include "tools/lib/elf/symtab.h"

struct op_kallsyms_entry {
	uint64_t address;
	const char *name;
	const char *module;		/* with its brackets; NULL in the core kernel */
	char type;
};

struct op_kallsyms {
	char *text;			/* the names point into it */

	OP_VEC(struct op_kallsyms_entry) entries;	/* by address */
};

/* Takes ownership of @text. Lines that are malformed or have the address 0 are skipped. */
void op_kallsyms_parse(struct op_kallsyms *kallsyms, char *text);
void op_kallsyms_free(struct op_kallsyms *kallsyms);

/* The address of a symbol of the core kernel, or 0. */
uint64_t op_kallsyms_address(const struct op_kallsyms *kallsyms, const char *name);
/* The code symbol that contains @address, or NULL. */
const struct op_kallsyms_entry *op_kallsyms_find(const struct op_kallsyms *kallsyms,
						 uint64_t address);

/*
 * Adds the code symbols of @module, or of the core kernel for NULL. A module's symbols
 * become offsets from its start, so that they stay right if it is reloaded at another
 * address. Returns that start, or 0.
 */
uint64_t op_kallsyms_add_symbols(const struct op_kallsyms *kallsyms, const char *module,
				 struct op_symtab *symtab);

#endif /* OPROFILE_LIB_SYMBOLS_KALLSYMS_H */
