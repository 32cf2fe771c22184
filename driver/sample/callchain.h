/* SPDX-License-Identifier: GPL-2.0 */
/* The call-graph fields of a sample: the call chain, the user registers and the stack copy. */
#ifndef OPROFILE_CALLCHAIN_H
#define OPROFILE_CALLCHAIN_H

#include "driver/run/run.h"

struct op_rule_cache;
struct pt_regs;

/* A call chain that is being written, in place, into a sample in the ring. */
struct op_chain {
	u64 *next, *limit;
};

/* The stack of a task that waits. Zeroed, it is unknown. */
struct op_wait_stack {
	const unsigned long *frames;	/* in the kernel */
	unsigned int count;
	bool is_whole;
	bool is_of_current;		/* the user's frames are the current task's */
};

/* Result of a user stack walk that found no frame, or more than the chain can hold. */
#define OP_WALK_CUT	ULONG_MAX
/* Result of a walk that reached the null frame pointer with which a thread starts. */
#define OP_WALK_ENDED	(ULONG_MAX - 1)

/* Returns false, and adds nothing, if the chain is full. */
static __always_inline bool op_chain_add(struct op_chain *chain, unsigned long address)
{
	if (unlikely(chain->next == chain->limit))
		return false;
	*chain->next++ = address;
	return true;
}

/* The rules for table unwinding, while a recorder supplies them; otherwise NULL. */
extern struct op_rule_cache __rcu *op_rules_in_use;

u64 op_callchain_sample_type(const struct op_run *run);
size_t op_callchain_max_size(const struct op_run *run);
u64 *op_callchain_store_with_copy(u64 *to, const struct op_run *run, struct pt_regs *regs, u16 *misc);
u64 *op_callchain_store_walked(u64 *to, const struct op_run *run, struct pt_regs *regs, u16 *misc);
u64 *op_callchain_store_wait(u64 *to, const struct op_run *run, const struct op_wait_stack *stack,
			     u16 *misc);

/* Stores CALLCHAIN, then REGS_USER and STACK_USER if asked for. Returns their end. */
static inline u64 *op_callchain_store(u64 *to, const struct op_run *run, struct pt_regs *regs,
				      u16 *misc)
{
	return run->stack_size ? op_callchain_store_with_copy(to, run, regs, misc) :
				 op_callchain_store_walked(to, run, regs, misc);
}

#endif /* OPROFILE_CALLCHAIN_H */
