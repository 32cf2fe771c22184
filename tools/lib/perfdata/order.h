/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Puts records in time order. Each CPU's records are written in batches, so a
 * record is safe to deliver only once the round after its own has ended. Where
 * rounds are missing or huge, the oldest records leave when the queue is full.
 */
#ifndef OPROFILE_LIB_PERFDATA_ORDER_H
#define OPROFILE_LIB_PERFDATA_ORDER_H

#include "tools/lib/perfdata/record.h"

#define OP_ORDER_MAX_BYTES	(56UL << 20)

struct op_order_entry {
	uint64_t time;
	struct op_order_slot *slot;
};

/* Zeroed, it is empty. */
struct op_order {
	OP_VEC(struct op_order_entry) entries;
	size_t next, ready;		/* entries between the two may leave */
	struct op_order_chunk *chunk;	/* being filled */
	struct op_order_chunk *spare;	/* a list of empty ones */
	struct op_order_slot *lent;	/* the last one to leave */
	size_t bytes;
	uint64_t newest, newest_of_last_round;
	uint64_t forced_until;		/* a full queue gave up records up to here */
};

/*
 * Copies the record in, once op_order_pop() has no more. Returns false if it
 * comes too late because the queue was full.
 */
bool op_order_push(struct op_order *order, const struct op_raw_record *raw, uint64_t time);
void op_order_end_round(struct op_order *order);
/* Lets everything leave, and starts time anew. */
void op_order_flush(struct op_order *order);
/* The next record that may leave, or NULL. It lasts until the next pop. */
const struct op_raw_record *op_order_pop(struct op_order *order);
void op_order_free(struct op_order *order);

#endif /* OPROFILE_LIB_PERFDATA_ORDER_H */
