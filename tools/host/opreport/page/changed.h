/* SPDX-License-Identifier: GPL-2.0 */
/* Lists the frames and functions of a comparison that changed by more than sampling noise. */
#ifndef OPROFILE_HOST_OPREPORT_PAGE_CHANGED_H
#define OPROFILE_HOST_OPREPORT_PAGE_CHANGED_H

#include "tools/host/opreport/page/merge.h"

struct function_list {
	OP_VEC(const struct function *) items;
};

struct changed {
	/* The functions whose own share, and whose own cost, changed. */
	struct function_list shares, costs;
	/* The nodes of the merged tree whose share with callees changed, as index plus one. */
	OP_VEC(uint64_t) nodes;
};

struct changed find_changed(const struct report *report, const struct column *column,
			    const struct merged_column *merged);
void changed_free(struct changed *changed);

#endif /* OPROFILE_HOST_OPREPORT_PAGE_CHANGED_H */
