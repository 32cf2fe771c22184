/* SPDX-License-Identifier: GPL-2.0 */
/* A copy of /proc/kallsyms. */
#ifndef OPROFILE_LIB_SYMBOLS_KALLSYMS_H
#define OPROFILE_LIB_SYMBOLS_KALLSYMS_H

#include "tools/lib/symbols/symtab.h"

struct op_kallsyms_entry {
	uint64_t address;
	const char *name;
	const char *module;		/* with its brackets; NULL in the kernel proper */
	char type;
};

struct op_kallsyms {
	char *text;			/* the names point into it */

	OP_VEC(struct op_kallsyms_entry) entries;	/* by address */
};

/* Takes over @text. Lines that are malformed or have no address are left out. */
void op_kallsyms_parse(struct op_kallsyms *kallsyms, char *text);
void op_kallsyms_free(struct op_kallsyms *kallsyms);

/* The address of a symbol of the kernel proper, or 0. */
uint64_t op_kallsyms_address(const struct op_kallsyms *kallsyms, const char *name);
/* The symbol of code that holds an address, or NULL. */
const struct op_kallsyms_entry *op_kallsyms_find(const struct op_kallsyms *kallsyms,
						 uint64_t address);

/*
 * Adds the code symbols of one module, or of the kernel proper for NULL. A
 * module's are offsets from its start, which is returned, so that they also
 * hold after it is loaded again elsewhere.
 */
uint64_t op_kallsyms_add_symbols(const struct op_kallsyms *kallsyms, const char *module,
				 struct op_symtab *symtab);

#endif /* OPROFILE_LIB_SYMBOLS_KALLSYMS_H */
