/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A ring of perf records with one producer and one consumer, and no lock.
 *
 * head and tail count bytes since the start, and are masked only to index the data.
 * A record that starts near the end runs on into max_record spare bytes behind the
 * ring, and the bytes that it would have taken at the front stay unused. So every
 * record is contiguous and is built in place, with no padding or branch for the wrap.
 *
 *	producer				consumer
 *	if (room, by tail)	(A)		load-acquire head	(C)
 *		write the record		read the records
 *	store-release head	(B)		store-release tail	(D)
 *
 * B pairs with C, so the consumer sees only whole records. D pairs with A, so the
 * producer overwrites only what was read; A is ordered by its control dependency.
 */
#ifndef OPROFILE_RING_H
#define OPROFILE_RING_H

#include <linux/compiler.h>
#include <linux/types.h>
#include <asm/barrier.h>

struct op_ring {
	unsigned long head;
	unsigned long size;		/* a power of two */
	char *data;
	unsigned long wake_at;		/* wake the consumer when head reaches this */
	unsigned long tail;

	/* Only the consumer uses the rest. */
	unsigned long cut;		/* head, as op_ring_cut() last saw it */
	unsigned long wake_level;
	unsigned int max_record;
	unsigned int users;
};

struct op_ring *op_ring_alloc(unsigned long size, unsigned int max_record);
void op_ring_get(struct op_ring *ring);
void op_ring_put(struct op_ring *ring);
void op_ring_set_wake_level(struct op_ring *ring, unsigned long level);
bool op_ring_has_new_records(const struct op_ring *ring);
unsigned long op_ring_cut(struct op_ring *ring);
const char *op_ring_peek(const struct op_ring *ring, unsigned long end,
			 size_t wanted, size_t *length);
void op_ring_consume(struct op_ring *ring, size_t length);

/* For the producer. */
static __always_inline bool op_ring_has_room(const struct op_ring *ring, unsigned int length)
{
	return ring->head + length - READ_ONCE(ring->tail) <= ring->size;	/* A */
}

/*
 * For the producer. Returns room for @length bytes, at most max_record, or NULL if the
 * ring is full. A shorter record may then be committed.
 */
static __always_inline void *op_ring_reserve(struct op_ring *ring, unsigned int length)
{
	unsigned long head = ring->head;

	if (unlikely(!op_ring_has_room(ring, length)))
		return NULL;
	return ring->data + (head & (ring->size - 1));
}

/* For the producer. Publishes the record, and returns whether to wake the consumer. */
static __always_inline bool op_ring_commit(struct op_ring *ring, unsigned int length)
{
	unsigned long head = ring->head + length;

	smp_store_release(&ring->head, head);	/* B */
	return (long)(head - READ_ONCE(ring->wake_at)) >= 0;
}

#endif /* OPROFILE_RING_H */
