/* SPDX-License-Identifier: GPL-2.0 */
/* The functions of one compilation unit and the calls inlined into them, by address. */
#ifndef OPROFILE_LIB_LINES_SCOPE_TREE_H
#define OPROFILE_LIB_LINES_SCOPE_TREE_H

#include "tools/lib/lines/die_ranges.h"

struct op_scope {
	Dwarf_Die die;
	struct op_ranges inner;		/* the scopes directly inside it */
};

/* A zeroed one is empty. The first scope is the unit. */
struct op_scope_tree {
	OP_VEC(struct op_scope) scopes;
};

/*
 * Walks the entries of @unit once. A function that does not start within @live, the
 * unit's own code, was discarded by the linker and is left out. @split may be NULL.
 */
void op_scope_tree_read(struct op_scope_tree *tree, Dwarf_Die *unit,
			const struct op_split_tables *split, const struct op_ranges *live);
/* Gets up to @limit functions that hold @address, the outermost first. Returns how many. */
size_t op_scope_tree_find(const struct op_scope_tree *tree, uint64_t address, Dwarf_Die *functions,
			  size_t limit);
void op_scope_tree_free(struct op_scope_tree *tree);

#endif /* OPROFILE_LIB_LINES_SCOPE_TREE_H */
