/* SPDX-License-Identifier: GPL-2.0 */
/* The functions that one process generated. Several may have had the same address in turn. */
#ifndef OPROFILE_LIB_SYMBOLS_JIT_TABLE_H
#define OPROFILE_LIB_SYMBOLS_JIT_TABLE_H

#include "tools/lib/base/hash.h"
#include "tools/lib/elf/symtab.h"
#include "tools/lib/symbols/range_index.h"

struct op_jit_entry {
	uint64_t time;			/* when the code appeared; the sort key, so it is first */
	struct op_symbol symbol;	/* its name is pooled, or NULL where code has moved away */
	uint32_t order;			/* private */
};

/* A zeroed one is empty. Add the entries, then call op_jit_table_finish(). */
struct op_jit_table {
	OP_VEC(struct op_jit_entry) entries;
	bool is_timed;
	struct op_range_index index;
	struct op_hash ambiguous;	/* the symbols made for addresses with several names */
};

void op_jit_table_add(struct op_jit_table *table, uint64_t time, uint64_t start, uint64_t size,
		      const char *name);
/* @is_timed says whether the times of the entries can be compared with those of samples. */
void op_jit_table_finish(struct op_jit_table *table, bool is_timed);
void op_jit_table_free(struct op_jit_table *table);

/* Whether any entry holds @address, at any time. */
bool op_jit_table_covers(const struct op_jit_table *table, uint64_t address);
/*
 * The function at @address at @time, or NULL. If the table has no times and several functions
 * had the address, returns a symbol whose name lists them, and sets *@is_ambiguous. Its name
 * goes into @strings.
 */
struct op_symbol *op_jit_table_find(struct op_jit_table *table, uint64_t address, uint64_t time,
				    struct op_strings *strings, bool *is_ambiguous);

#endif /* OPROFILE_LIB_SYMBOLS_JIT_TABLE_H */
