/* SPDX-License-Identifier: GPL-2.0 */
/* The kernel's symbols, from a copy of /proc/kallsyms. */
#ifndef OPROFILE_LIB_SYMBOLS_KALLSYMS_H
#define OPROFILE_LIB_SYMBOLS_KALLSYMS_H

#include "tools/lib/base/hash.h"
#include "tools/lib/elf/symtab.h"
#include "tools/lib/perfdata/build_id.h"
#include "tools/lib/symbols/range_index.h"

/* A name in brackets. Besides modules, kallsyms has such names for code that the kernel made. */
struct op_kallsyms_module {
	const char *name;		/* with its brackets */
	enum { OP_KALLSYMS_LOADED, OP_KALLSYMS_BPF, OP_KALLSYMS_PAGES } kind;

	OP_VEC(size_t) code;		/* the indexes of its code symbols among the entries */
	/* From the lines that our recorder adds; zero without those. */
	struct op_range text;
	struct op_build_id build_id;
	bool was_reloaded;		/* the lines disagree */

	bool was_used_unmapped;		/* see op_module_find_unmapped() */
};

struct op_kallsyms_entry {
	uint64_t address;
	const char *name;
	struct op_kallsyms_module *module;	/* NULL in the core kernel */
	char type;
};

struct op_kallsyms {
	char *text;			/* the names point into it */

	OP_VEC(struct op_kallsyms_entry) entries;	/* by address */
	struct op_hash modules;		/* by a hash of the name */
};

/* Takes ownership of @text. Lines that are malformed or have the address 0 are skipped. */
void op_kallsyms_parse(struct op_kallsyms *kallsyms, char *text);
void op_kallsyms_free(struct op_kallsyms *kallsyms);

/* The address of a symbol of the core kernel, or 0. */
uint64_t op_kallsyms_address(const struct op_kallsyms *kallsyms, const char *name);
/* The code symbol that contains @address, or NULL. */
const struct op_kallsyms_entry *op_kallsyms_find(const struct op_kallsyms *kallsyms,
						 uint64_t address);

/* The module with this name in brackets, or NULL. */
struct op_kallsyms_module *op_kallsyms_module(const struct op_kallsyms *kallsyms, const char *name);
/*
 * Where the text of @module was when kallsyms was copied; empty if that cannot be told.
 * @mapped is where a recording of the same boot has it, or empty.
 */
struct op_range op_kallsyms_module_text(const struct op_kallsyms *kallsyms,
					const struct op_kallsyms_module *module,
					struct op_range mapped);
/*
 * Adds the code symbols of @module, or of the core kernel for NULL, that lie in @text. They
 * become offsets from its start, so that they stay right if a module is reloaded elsewhere.
 */
void op_kallsyms_add_symbols(const struct op_kallsyms *kallsyms,
			     const struct op_kallsyms_module *module, struct op_range text,
			     struct op_symtab *symtab);

#endif /* OPROFILE_LIB_SYMBOLS_KALLSYMS_H */
