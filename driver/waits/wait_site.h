/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A site is one place at which one thread waits. It holds the stack that was last taken there,
 * and the time that has not been reported yet. Interrupts must be off for all of this.
 */
#ifndef OPROFILE_WAIT_SITE_H
#define OPROFILE_WAIT_SITE_H

#include "driver/run/run.h"

/* Tells sites apart, at far less cost than a stack. */
struct op_wait_place {
	u32 registers;		/* a hash of the user's instruction and stack pointers */
	u32 callers;		/* a hash of the return addresses at the top of the user stack */
};

/* A thread can be preempted anywhere, so all its preemptions share one site. */
#define OP_PREEMPTED_PLACE	((struct op_wait_place){ 2 })
/* The site of the waits for which there is no stack. */
#define OP_UNKNOWN_PLACE	((struct op_wait_place){ 4 })

struct op_wait_site {
	struct op_wait_site *next;
	struct op_wait_place place;
	u64 waited[OP_NR_WAITS];	/* nanoseconds */
	u32 pid, tid;
	struct op_wait_block *sample;	/* lacks its id, time and period; NULL without a stack */
	u16 size;
	bool is_fresh;			/* the stack has not been reported yet */
	bool was_used;			/* since the last periodic report */
};

/* The place at which the current task goes to sleep. */
struct op_wait_place op_wait_place_here(void);
/*
 * Gives the site the current task's stack, from inside the scheduler. @scheduler is an address
 * in __schedule() or, if @is_nested, in the function that it called. Returns false without
 * memory, and the site then keeps its stack.
 */
bool op_wait_site_take_stack(struct op_wait_site *site, const struct op_run *run,
			     unsigned long scheduler, bool is_nested);
/*
 * Writes a sample for each kind of wait that has reached @least nanoseconds. If the ring is
 * full, the time stays with the site.
 */
void op_wait_site_report(struct op_wait_site *site, const struct op_run *run, u64 least);
/* Reports the rest, or else counts it as lost. */
void op_wait_site_free(struct op_wait_site *site, const struct op_run *run);
/* Counts a wait that will be in no sample. */
void op_wait_lose(const struct op_run *run, enum op_wait kind);

#endif /* OPROFILE_WAIT_SITE_H */
