// SPDX-License-Identifier: GPL-2.0
/* Adds up the samples of each frame and each function of a column, callees included. */
#include "tools/host/opreport/page/shares.h"

#include <stdlib.h>

/* Adds the samples of the stack that ends at @leaf to each function in that stack. */
static void add_to_functions(struct shares *shares, uint64_t leaf, enum side side)
{
	struct op_count count = shares->nodes[leaf][side];

	for (uint64_t number = leaf; number && count.samples;) {
		const struct node *node = op_tally_key(&shares->column->tree, number - 1);

		op_tally_add_once(&shares->functions[side],
				  op_tally_find(&shares->functions[side], &node->function), count, leaf);
		number = node->parent;
	}
}

void add_callees(const struct op_tally *tree, struct op_count counts[][SIDES])
{
	/* A node comes after its parent, so going backwards reaches the children first. */
	for (uint64_t number = tree->count; number; number--) {
		const struct node *node = op_tally_key(tree, number - 1);

		op_count_add(&counts[node->parent][NEW], counts[number][NEW]);
		op_count_add(&counts[node->parent][OLD], counts[number][OLD]);
	}
}

void shares_measure(struct shares *shares, const struct column *column)
{
	*shares = (struct shares){
		.column = column,
		.nodes = op_alloc(column->tree.count + 1, sizeof(*shares->nodes)),
		.functions = { OP_TALLY(uintptr_t), OP_TALLY(uintptr_t) },
	};
	for (uint64_t number = 1; number <= column->tree.count; number++) {
		for (enum side side = NEW; side < SIDES; side++) {
			shares->nodes[number][side] = node_count(column, number - 1, side);
			add_to_functions(shares, number, side);
		}
	}
	add_callees(&column->tree, shares->nodes);
}

void shares_free(struct shares *shares)
{
	free(shares->nodes);
	op_tally_free(&shares->functions[NEW]);
	op_tally_free(&shares->functions[OLD]);
}

static double larger_percent(const struct shares *shares, struct op_count new, struct op_count old)
{
	double new_percent = op_percent(new, shares->column->total[NEW]);
	double old_percent = op_percent(old, shares->column->total[OLD]);

	return new_percent > old_percent ? new_percent : old_percent;
}

double node_percent(const struct shares *shares, uint64_t node)
{
	return larger_percent(shares, shares->nodes[node][NEW], shares->nodes[node][OLD]);
}

struct op_count function_total(struct shares *shares, const struct function *function,
			       enum side side)
{
	size_t number = op_tally_find(&shares->functions[side], &function);

	return op_tally_row(&shares->functions[side], number)->count;
}

double function_percent(struct shares *shares, const struct function *function)
{
	return larger_percent(shares, function_total(shares, function, NEW),
			      function_total(shares, function, OLD));
}

bool has_function_below(struct shares *shares, double percent)
{
	for (enum side side = NEW; side < SIDES; side++) {
		const struct op_tally *functions = &shares->functions[side];

		for (size_t i = 0; i < functions->count; i++) {
			if (function_percent(shares, function_in_row(functions, i)) < percent)
				return true;
		}
	}
	return false;
}
