/* SPDX-License-Identifier: GPL-2.0 */
/* A column's stacks as a sorted tree, in which each branch counts the stacks that pass through it. */
#ifndef OPROFILE_HOST_OPREPORT_MODEL_CALL_TREE_H
#define OPROFILE_HOST_OPREPORT_MODEL_CALL_TREE_H

#include "tools/host/opreport/model/report.h"

struct branch {
	const struct function *function;
	struct op_count total;
	struct op_count self;		/* of the samples that fell in the function itself */
	struct branch *parent;
	struct branch *first_child, *next_sibling;	/* the largest total comes first */
};

/*
 * Returns the trunk, which has no function. Its children are the applications or, if
 * @from_leaves, the functions in which samples fell. free() on the trunk frees the tree.
 */
struct branch *call_tree_of(const struct column *column, bool from_leaves);

#endif /* OPROFILE_HOST_OPREPORT_MODEL_CALL_TREE_H */
