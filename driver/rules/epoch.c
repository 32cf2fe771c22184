// SPDX-License-Identifier: GPL-2.0
/* Gives address spaces new epochs. */
#include <linux/atomic.h>
#include <linux/kernel.h>

#include "driver/rules/epoch.h"

u32 op_epochs[1 << OP_EPOCH_BITS];
/* All buckets draw from one counter, so a process that moves to another never repeats an epoch. */
static atomic_t last_epoch;

void op_begin_epoch(const struct mm_struct *mm)
{
	/* A handler that sees the new epoch also sees the record of the mapping in its ring. */
	smp_store_release(&op_epochs[hash_ptr(mm, OP_EPOCH_BITS)], atomic_inc_return(&last_epoch));
}

void op_begin_all_epochs(void)
{
	u32 last = atomic_add_return(ARRAY_SIZE(op_epochs), &last_epoch);
	size_t i;

	for (i = 0; i < ARRAY_SIZE(op_epochs); i++)
		WRITE_ONCE(op_epochs[i], last - i);
}
