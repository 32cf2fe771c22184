/* SPDX-License-Identifier: GPL-2.0 */
/* A table of symbols by address, whether they come from ELF, kallsyms or a JIT map. */
#ifndef OPROFILE_LIB_ELF_SYMTAB_H
#define OPROFILE_LIB_ELF_SYMTAB_H

#include "tools/lib/base/util.h"

/* Of several names for one address, the highest rank is kept. */
enum op_symbol_rank {
	OP_RANK_WEAK,
	OP_RANK_LOCAL,
	OP_RANK_GLOBAL,
	OP_RANK_RECORDED,	/* from the recording; lines of a JIT map count up from here */
};

/* After op_symtab_finish() a symbol never moves, so its pointer identifies it. */
struct op_symbol {
	uint64_t start, size;		/* in the image's own addresses */
	const char *raw_name;		/* not owned */
	char *demangled;		/* see op_symbol_name() */
	uint32_t rank;
	bool size_is_limit;		/* had no size: ends at the next symbol, within `size` */
	bool thumb;
	bool nameless;			/* only unwind tables show it; the name is made up */
};

/* A zeroed one is empty. Push the symbols, then call op_symtab_finish(). */
struct op_symtab {
	OP_VEC(struct op_symbol) symbols;
};

/* Sorts, chooses among aliases and gives every symbol a size. */
void op_symtab_finish(struct op_symtab *symtab);
struct op_symbol *op_symtab_find(const struct op_symtab *symtab, uint64_t address);
void op_symtab_free(struct op_symtab *symtab);

/* The demangled name, with parameters. It lives as long as the table. */
const char *op_symbol_name(struct op_symbol *symbol);

#endif /* OPROFILE_LIB_ELF_SYMTAB_H */
