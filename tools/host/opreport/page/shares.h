/* SPDX-License-Identifier: GPL-2.0 */
/* Measures a column's frames and functions with their callees, to tell which are rare. */
#ifndef OPROFILE_HOST_OPREPORT_PAGE_SHARES_H
#define OPROFILE_HOST_OPREPORT_PAGE_SHARES_H

#include "tools/host/opreport/model/report.h"

struct shares {
	const struct column *column;
	struct op_count (*nodes)[SIDES];	/* by the node's index plus one */
	struct op_tally functions[SIDES];	/* each key is a struct function pointer */
};

void shares_measure(struct shares *shares, const struct column *column);
void shares_free(struct shares *shares);

/* In a comparison, these go by the larger of the old and the new percentage. */
double node_percent(const struct shares *shares, uint64_t node);
double function_percent(struct shares *shares, const struct function *function);
bool has_function_below(struct shares *shares, double percent);

/* Counts the stacks that contain @function, each only once. */
struct op_count function_total(struct shares *shares, const struct function *function,
			       enum side side);

/* Adds each node's counts, which are at its index plus one, to those of all its callers. */
void add_callees(const struct op_tally *tree, struct op_count counts[][SIDES]);

/* Returns the key of a row, in a tally whose keys are struct function pointers. */
static inline const struct function *function_in_row(const struct op_tally *tally, size_t number)
{
	return *(const struct function *const *)op_tally_key(tally, number);
}

#endif /* OPROFILE_HOST_OPREPORT_PAGE_SHARES_H */
