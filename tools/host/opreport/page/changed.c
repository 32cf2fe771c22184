// SPDX-License-Identifier: GPL-2.0
/* Applies the model's noise test to what the page shows, so that the page needs no copy of it. */
#include "tools/host/opreport/page/changed.h"

#include <stdlib.h>

#include "tools/host/opreport/model/change.h"

static void test_nodes(struct changed *changed, const struct report *report,
		       const struct column *column, const struct merged_column *merged)
{
	struct op_count (*counts)[SIDES] = op_alloc(merged->tree.count + 1, sizeof(*counts));

	for (size_t i = 0; i < merged->cells.count; i++) {
		const struct counted_cell *at = &merged->cells.at[i];

		op_count_add(&counts[at->cell.node][at->cell.side], at->count);
	}
	add_callees(&merged->tree, counts);
	for (uint64_t number = 1; number <= merged->tree.count; number++) {
		if (!change_of(report, column, counts[number]).share_is_noise)
			op_push(&changed->nodes) = number;
	}
	free(counts);
}

static void test_functions(struct changed *changed, const struct report *report,
			   const struct column *column, const struct merged_column *merged)
{
	/* Each function is entered on both sides, so its two rows have the same number. */
	struct op_tally sums[SIDES] = { OP_TALLY(uintptr_t), OP_TALLY(uintptr_t) };

	for (size_t i = 0; i < merged->cells.count; i++) {
		const struct counted_cell *at = &merged->cells.at[i];
		const struct node *leaf = op_tally_key(&merged->tree, at->cell.node - 1);

		op_tally_add(&sums[at->cell.side], &leaf->function, at->count);
		op_tally_find(&sums[at->cell.side == NEW ? OLD : NEW], &leaf->function);
	}
	for (size_t i = 0; i < sums[NEW].count; i++) {
		struct op_count counts[SIDES] = {
			op_tally_row(&sums[NEW], i)->count, op_tally_row(&sums[OLD], i)->count,
		};
		struct change change = change_of(report, column, counts);

		if (!change.share_is_noise)
			op_push(&changed->shares.items) = function_in_row(&sums[NEW], i);
		if (!change.cost_is_noise)
			op_push(&changed->costs.items) = function_in_row(&sums[NEW], i);
	}
	op_tally_free(&sums[NEW]);
	op_tally_free(&sums[OLD]);
}

struct changed find_changed(const struct report *report, const struct column *column,
			    const struct merged_column *merged)
{
	struct changed changed = {};

	test_nodes(&changed, report, column, merged);
	test_functions(&changed, report, column, merged);
	return changed;
}

void changed_free(struct changed *changed)
{
	free(changed->nodes.at);
	free(changed->shares.items.at);
	free(changed->costs.items.at);
}
