// SPDX-License-Identifier: GPL-2.0
/* Inverts a tree of stacks if asked, adds up its totals, and links its branches in order. */
#include "tools/host/opreport/model/call_tree.h"

#include <stdlib.h>

/* Returns the same stacks with the leaf first. Their last frame, the application, is left out. */
static struct op_tally invert(const struct op_tally *tree)
{
	struct op_tally inverted = OP_TALLY(struct node);

	for (size_t i = 0; i < tree->count; i++) {
		struct op_count count = op_tally_row(tree, i)->count;
		const struct node *node = op_tally_key(tree, i);
		uint64_t callee = 0;

		if (!count.samples)
			continue;
		for (; node->parent; node = op_tally_key(tree, node->parent - 1))
			callee = op_tally_find(&inverted, &(struct node){ callee, node->function }) + 1;
		op_count_add(&op_tally_row(&inverted, callee - 1)->count, count);
	}
	return inverted;
}

static int compare_branches(const void *first, const void *second)
{
	const struct branch *a = *(struct branch *const *)first, *b = *(struct branch *const *)second;

	return larger_first(a->total, b->total) ?: strcmp(a->function->name, b->function->name) ?:
	       op_compare(a->function->index, b->function->index);
}

static void link_in_order(struct branch *branches, size_t count)
{
	struct branch **sorted = op_alloc(count, sizeof(struct branch *));

	for (size_t i = 0; i < count; i++)
		sorted[i] = &branches[i];
	op_sort(sorted, count, sizeof(struct branch *), compare_branches);
	while (count--) {
		sorted[count]->next_sibling = sorted[count]->parent->first_child;
		sorted[count]->parent->first_child = sorted[count];
	}
	free(sorted);
}

struct branch *call_tree_of(const struct column *column, bool from_leaves)
{
	struct op_tally inverted = from_leaves ? invert(&column->tree) : OP_TALLY(struct node);
	const struct op_tally *tree = from_leaves ? &inverted : &column->tree;
	struct branch *trunk = op_alloc(tree->count + 1, sizeof(*trunk));

	/* A node comes after its parent, so going backwards finishes each before its parent. */
	for (size_t i = tree->count; i--;) {
		const struct node *node = op_tally_key(tree, i);
		struct op_count count = op_tally_row(tree, i)->count;
		struct branch *branch = &trunk[i + 1];

		branch->function = node->function;
		branch->parent = &trunk[node->parent];
		op_count_add(&branch->total, count);
		op_count_add(&branch->parent->total, branch->total);
		if (!from_leaves)
			branch->self = count;
		else if (!node->parent)
			branch->self = branch->total;
	}
	link_in_order(trunk + 1, tree->count);
	op_tally_free(&inverted);
	return trunk;
}
