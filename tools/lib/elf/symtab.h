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
	void *user_data;		/* for the program that uses the library; NULL at first */
	uint32_t rank;
	bool size_is_limit;		/* had no size: ends at the next symbol, within `size` */
	bool thumb;
	bool nameless;			/* only unwind tables show it; the name is made up */
	bool nested;			/* private: it starts within an earlier symbol */
};

/* A zeroed one is empty. Push the symbols, then call op_symtab_finish(). */
struct op_symtab {
	OP_VEC(struct op_symbol) symbols;

	/*
	 * Private. The addresses from the first symbol on are cut into slices of 2^shift bytes.
	 * For each slice, this holds how many symbols start before it.
	 */
	uint32_t *before_slice;
	size_t slices;
	unsigned int shift;
};

/* Sorts, chooses among aliases and gives every symbol a size. */
void op_symtab_finish(struct op_symtab *symtab);
/* The last step of op_symtab_finish(), and all that a table needs whose symbols are in order. */
void op_symtab_index(struct op_symtab *symtab);
struct op_symbol *op_symtab_find(const struct op_symtab *symtab, uint64_t address);
void op_symtab_free(struct op_symtab *symtab);

/* The demangled name, with parameters. It lives as long as the table. */
const char *op_symbol_name(struct op_symbol *symbol);

#endif /* OPROFILE_LIB_ELF_SYMTAB_H */
