/* SPDX-License-Identifier: GPL-2.0 */
/* The fields of a sample that tell who called. */
#ifndef OPROFILE_CALLCHAIN_H
#define OPROFILE_CALLCHAIN_H

#include "driver/run/run.h"

struct pt_regs;

/* Addresses as they are written into the ring. */
struct op_chain {
	u64 *next, *limit;
};

/* The walk found no frame, or more than the chain holds. */
#define OP_WALK_CUT	ULONG_MAX
/* It met the null frame pointer that a thread starts with. */
#define OP_WALK_ENDED	(ULONG_MAX - 1)

/* Returns false when the chain is as deep as it may be. */
static __always_inline bool op_chain_add(struct op_chain *chain, unsigned long address)
{
	if (unlikely(chain->next == chain->limit))
		return false;
	*chain->next++ = address;
	return true;
}

u64 op_callchain_sample_type(const struct op_run *run);
size_t op_callchain_max_size(const struct op_run *run);
u64 *op_callchain_store(u64 *to, const struct op_run *run, struct pt_regs *regs, u16 *misc);

#endif /* OPROFILE_CALLCHAIN_H */
