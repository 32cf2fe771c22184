/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Sorts records by time.
 *
 * A recorder drains the CPUs' buffers in turn, and ends each such round with a
 * FINISHED_ROUND record. A record can still be preceded by one of the next round, so
 * it may leave the queue only when that round has ended. If a recording has no rounds,
 * or huge ones, the oldest records leave when the queue is full.
 */
#ifndef OPROFILE_LIB_PERFDATA_ORDER_H
#define OPROFILE_LIB_PERFDATA_ORDER_H

#include "tools/lib/perfdata/record.h"

#define OP_ORDER_MAX_BYTES	(56UL << 20)

struct op_order_entry {
	uint64_t time;
	struct op_order_slot *slot;
};

/* A zeroed one is empty. */
struct op_order {
	OP_VEC(struct op_order_entry) entries;
	size_t next, ready;		/* entries from next to ready - 1 may leave */
	struct op_order_chunk *chunk;	/* being filled */
	struct op_order_chunk *spare;	/* a list of empty chunks */
	struct op_order_slot *lent;	/* the last record popped, still in use */
	size_t bytes;
	uint64_t newest, newest_of_last_round;
	uint64_t forced_until;		/* the newest time that a full queue released */
};

/*
 * Copies the record into the queue. Call it only after op_order_pop() has returned
 * NULL. Returns false if the record is late: the queue was full, and has already
 * released newer ones.
 */
bool op_order_push(struct op_order *order, const struct op_raw_record *raw, uint64_t time);
void op_order_end_round(struct op_order *order);
/* Lets every record leave, and forgets the times seen so far. */
void op_order_flush(struct op_order *order);
/* The next record that may leave, or NULL. It is valid until the next call. */
const struct op_raw_record *op_order_pop(struct op_order *order);
void op_order_free(struct op_order *order);

#endif /* OPROFILE_LIB_PERFDATA_ORDER_H */
