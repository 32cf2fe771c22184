/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Tells whether the code of an address space may have changed, so that no unwind rule
 * outlives its code. A rule is stored under a process id and the epoch of its address space.
 *
 * The kernel keeps no such counter for a module to read, so we keep one for each bucket of a
 * hash of mm pointers. That needs no memory and no reference for each process. Processes in
 * one bucket void each other's rules, which costs time and is never wrong.
 */
#ifndef OPROFILE_EPOCH_H
#define OPROFILE_EPOCH_H

#include <linux/hash.h>
#include <asm/barrier.h>

#define OP_EPOCH_BITS	11

struct mm_struct;

extern u32 op_epochs[1 << OP_EPOCH_BITS];

static __always_inline u32 op_epoch_of(const struct mm_struct *mm)
{
	/* Pairs with the release in op_begin_epoch(). */
	return smp_load_acquire(&op_epochs[hash_ptr(mm, OP_EPOCH_BITS)]);
}

/*
 * Call for a new address space, and for each new executable mapping once it has been
 * reported. An unmapping needs no call: code at that address must first be mapped again.
 * Any context.
 */
void op_begin_epoch(const struct mm_struct *mm);
/* Call when mappings may have gone unseen. */
void op_begin_all_epochs(void);

#endif /* OPROFILE_EPOCH_H */
