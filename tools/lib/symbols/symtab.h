/* SPDX-License-Identifier: GPL-2.0 */
/* Symbols by address, from whatever source. */
#ifndef OPROFILE_LIB_SYMBOLS_SYMTAB_H
#define OPROFILE_LIB_SYMBOLS_SYMTAB_H

#include "tools/lib/base/util.h"

/* Of several names for one address, the highest rank is kept. */
enum op_symbol_rank {
	OP_RANK_WEAK,
	OP_RANK_LOCAL,
	OP_RANK_GLOBAL,
	OP_RANK_RECORDED,	/* or more, for later lines of a JIT's map */
};

/* Once its table is finished, a symbol never moves, so pointers identify it. */
struct op_symbol {
	uint64_t start, size;		/* in the image's own addresses */
	const char *raw_name;		/* not owned */
	char *demangled;		/* see op_symbol_name() */
	uint32_t rank;
	bool size_is_limit;		/* it reaches to the next symbol, at most this far */
	bool thumb;
};

/* Zeroed, it is empty. Push symbols, then finish it. */
struct op_symtab {
	OP_VEC(struct op_symbol) symbols;
};

/* Sorts, chooses among aliases and gives every symbol a size. */
void op_symtab_finish(struct op_symtab *symtab);
struct op_symbol *op_symtab_find(const struct op_symtab *symtab, uint64_t address);
void op_symtab_free(struct op_symtab *symtab);

/* Demangled, with parameters. It lasts as long as the table. */
const char *op_symbol_name(struct op_symbol *symbol);

#endif /* OPROFILE_LIB_SYMBOLS_SYMTAB_H */
