// SPDX-License-Identifier: GPL-2.0
/* Indexes a unit's entries, so that a lookup is one binary search for each level of inlining. */
#include "tools/lib/lines/scope_tree.h"

#include <dwarf.h>
#include <stdlib.h>

#define MAX_NESTING	256
#define UNIT_SCOPE	0

struct scope_walk {
	struct op_scope_tree *tree;
	const struct op_split_tables *split;
	const struct op_ranges *live;
	struct op_ranges ranges;	/* of the current entry */
};

/* Returns the new scope's position, or UNIT_SCOPE if @die has no live code. */
static size_t add_scope(struct scope_walk *walk, Dwarf_Die *die, size_t outer)
{
	size_t position = walk->tree->scopes.count;
	struct op_ranges *siblings = &walk->tree->scopes.at[outer].inner;
	size_t before = siblings->list.count;

	walk->ranges.list.count = 0;
	op_add_die_ranges(&walk->ranges, die, walk->split, position);
	for (size_t i = 0; i < walk->ranges.list.count; i++) {
		if (op_ranges_find(walk->live, walk->ranges.list.at[i].start))
			op_push(&siblings->list) = walk->ranges.list.at[i];
	}
	if (siblings->list.count == before)
		return UNIT_SCOPE;
	op_push(&walk->tree->scopes) = (struct op_scope){ *die };
	return position;
}

/* NOLINTNEXTLINE(misc-no-recursion): MAX_NESTING bounds it */
static void add_children(struct scope_walk *walk, Dwarf_Die *parent, size_t scope, int depth)
{
	Dwarf_Die die;

	if (depth == MAX_NESTING || dwarf_child(parent, &die))
		return;
	do {
		switch (dwarf_tag(&die)) {
		case DW_TAG_subprogram:
			/* A nested function or a lambda has its code outside that of its parent. */
			add_children(walk, &die, add_scope(walk, &die, UNIT_SCOPE), depth + 1);
			break;
		case DW_TAG_inlined_subroutine:
			add_children(walk, &die,
				     scope == UNIT_SCOPE ? scope : add_scope(walk, &die, scope),
				     depth + 1);
			break;
		case DW_TAG_lexical_block:
		case DW_TAG_try_block:
		case DW_TAG_catch_block:
		case DW_TAG_namespace:
		case DW_TAG_module:
		case DW_TAG_class_type:
		case DW_TAG_structure_type:
		case DW_TAG_union_type:
		case DW_TAG_enumeration_type:
			add_children(walk, &die, scope, depth + 1);
			break;
		default:
			break;
		}
	} while (!dwarf_siblingof(&die, &die));
}

void op_scope_tree_read(struct op_scope_tree *tree, Dwarf_Die *unit,
			const struct op_split_tables *split, const struct op_ranges *live)
{
	struct scope_walk walk = { tree, split, live };

	op_push(&tree->scopes) = (struct op_scope){ *unit };
	add_children(&walk, unit, UNIT_SCOPE, 0);
	for (size_t i = 0; i < tree->scopes.count; i++)
		op_ranges_finish(&tree->scopes.at[i].inner);
	free(walk.ranges.list.at);
}

size_t op_scope_tree_find(const struct op_scope_tree *tree, uint64_t address, Dwarf_Die *functions,
			  size_t limit)
{
	const struct op_scope *scope = tree->scopes.at;
	const struct op_range *range;
	size_t count = 0;

	while (scope && count < limit && (range = op_ranges_find(&scope->inner, address))) {
		scope = &tree->scopes.at[range->item];
		functions[count++] = scope->die;
	}
	return count;
}

void op_scope_tree_free(struct op_scope_tree *tree)
{
	for (size_t i = 0; i < tree->scopes.count; i++)
		free(tree->scopes.at[i].inner.list.at);
	free(tree->scopes.at);
}
