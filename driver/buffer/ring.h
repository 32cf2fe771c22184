/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A ring of perf records with one producer and one consumer, and no lock.
 *
 * Cursors count bytes and never wrap at the ring's size. A record that starts
 * near the end runs on into slack behind the ring, and the bytes that it would
 * have taken at the front stay unused. So every record is contiguous and is
 * built in place, with no padding and no branch for the wrap.
 *
 *	producer				consumer
 *	if (room, by tail)	(A)		load-acquire head	(C)
 *		write the record		read the records
 *	store-release head	(B)		store-release tail	(D)
 *
 * B pairs with C. D pairs with A, where the branch orders the later stores.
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
	unsigned long wake_at;		/* the head at which the consumer is wanted */
	unsigned long tail;

	/* The consumer's own. */
	unsigned long cut;		/* the head when it last looked */
	unsigned long wake_level;
	unsigned int max_record;
	unsigned int users;
};

struct op_ring *op_ring_alloc(unsigned long size, unsigned int max_record, int node);
void op_ring_get(struct op_ring *ring);
void op_ring_put(struct op_ring *ring);
void op_ring_set_wake_level(struct op_ring *ring, unsigned long level);
bool op_ring_has_new_records(const struct op_ring *ring);
unsigned long op_ring_cut(struct op_ring *ring);
const char *op_ring_peek(const struct op_ring *ring, unsigned long end,
			 size_t wanted, size_t *length);
void op_ring_consume(struct op_ring *ring, size_t length);

/* Producer. @length is at most max_record; a shorter record may be committed. */
static __always_inline void *op_ring_reserve(struct op_ring *ring, unsigned int length)
{
	unsigned long head = ring->head;

	if (unlikely(head + length - READ_ONCE(ring->tail) > ring->size))	/* A */
		return NULL;
	return ring->data + (head & (ring->size - 1));
}

/* Producer. Returns whether the consumer is wanted. */
static __always_inline bool op_ring_commit(struct op_ring *ring, unsigned int length)
{
	unsigned long head = ring->head + length;

	smp_store_release(&ring->head, head);	/* B */
	return (long)(head - READ_ONCE(ring->wake_at)) >= 0;
}

#endif /* OPROFILE_RING_H */
