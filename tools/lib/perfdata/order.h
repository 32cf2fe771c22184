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

/*
 * Records leave the queue in roughly the order of arrival, so their copies are
 * allocated and freed in large chunks.
 */
struct op_order_chunk {
	struct op_order_chunk *next_spare;
	size_t used, capacity, slots;
	uint64_t data[];
};

struct op_order_slot {
	struct op_order_chunk *chunk;
	struct op_raw_record raw;
	uint64_t body[];
};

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

/* The slow paths of op_order_push() and op_order_pop(). */
void op_order_start_chunk(struct op_order *order, size_t size);
void op_order_put_chunk(struct op_order *order, struct op_order_chunk *chunk);
void op_order_force_out(struct op_order *order);

static inline bool op_order_has_ready(const struct op_order *order)
{
	return order->next < order->ready;
}

/*
 * Copies field by field, since GCC would pass the whole structure through the stack, which
 * stalls the CPU. The body is copied with memmove(), since GCC would replace memcpy() with a
 * string instruction that is slow to start.
 */
static OP_INLINE void op_order_copy(struct op_order_slot *slot, const struct op_raw_record *raw)
{
	slot->raw.type = raw->type;
	slot->raw.misc = raw->misc;
	slot->raw.is_stored = raw->is_stored;
	slot->raw.is_deferred = raw->is_deferred;
	slot->raw.offset = raw->offset;
	slot->raw.event = raw->event;
	slot->raw.body.left = raw->body.left;
	slot->raw.body.swap = raw->body.swap;
	slot->raw.body.failed = false;
	slot->raw.body.at = memmove(slot->body, raw->body.at, raw->body.left);
}

/*
 * Copies the record into the queue. Call it only while none is ready to leave. Returns
 * false if the record is late: the queue was full, and has already released newer ones.
 */
static OP_INLINE bool op_order_push(struct op_order *order, const struct op_raw_record *raw,
				    uint64_t time)
{
	size_t size = sizeof(struct op_order_slot) + ((raw->body.left + 7) & ~7UL);
	bool in_time = time >= order->forced_until;
	bool grows = !order->chunk || size > order->chunk->capacity - order->chunk->used;
	struct op_order_slot *slot;

	if (grows)
		op_order_start_chunk(order, size);
	slot = (struct op_order_slot *)&order->chunk->data[order->chunk->used / 8];
	order->chunk->used += size;
	order->chunk->slots++;
	slot->chunk = order->chunk;
	op_order_copy(slot, raw);
	op_push(&order->entries) = (struct op_order_entry){ time, slot };
	order->newest = op_max(order->newest, time);
	if (grows && order->bytes > OP_ORDER_MAX_BYTES)
		op_order_force_out(order);
	return in_time;
}

/* The next record that may leave, or NULL. It is valid until the next call. */
static inline const struct op_raw_record *op_order_pop(struct op_order *order)
{
	if (order->lent && !--order->lent->chunk->slots)
		op_order_put_chunk(order, order->lent->chunk);
	order->lent = op_order_has_ready(order) ? order->entries.at[order->next++].slot : NULL;
	return order->lent ? &order->lent->raw : NULL;
}

void op_order_end_round(struct op_order *order);
/* Lets every record leave, and forgets the times seen so far. */
void op_order_flush(struct op_order *order);
void op_order_free(struct op_order *order);

#endif /* OPROFILE_LIB_PERFDATA_ORDER_H */
