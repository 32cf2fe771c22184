// SPDX-License-Identifier: GPL-2.0
/* The consumer's side of a ring. Callers must not run these functions concurrently. */
#include <linux/perf_event.h>
#include <linux/slab.h>
#include <linux/vmalloc.h>

#include "driver/buffer/ring.h"
#include "driver/kernel/memory.h"

/* Takes the memory from the calling CPU's node. */
struct op_ring *op_ring_alloc(unsigned long size, unsigned int max_record)
{
	struct op_ring *ring = op_can_spare(size) ? kzalloc(sizeof(*ring), OP_GFP) : NULL;

	if (!ring)
		return NULL;
	ring->data = __vmalloc(size + max_record, OP_GFP);
	if (!ring->data) {
		kfree(ring);
		return NULL;
	}
	ring->size = size;
	ring->max_record = max_record;
	ring->users = 1;
	return ring;
}

void op_ring_get(struct op_ring *ring)
{
	ring->users++;
}

void op_ring_put(struct op_ring *ring)
{
	if (!ring || --ring->users)
		return;
	vfree(ring->data);
	kfree(ring);
}

/* Makes op_ring_commit() ask for a wake-up once @level bytes have come since the last cut. */
void op_ring_set_wake_level(struct op_ring *ring, unsigned long level)
{
	ring->wake_level = level;
	WRITE_ONCE(ring->wake_at, ring->cut + level);
}

bool op_ring_has_new_records(const struct op_ring *ring)
{
	return READ_ONCE(ring->head) != ring->cut;
}

/* Takes a cut: returns the producer's position, before which all records are complete. */
unsigned long op_ring_cut(struct op_ring *ring)
{
	ring->cut = smp_load_acquire(&ring->head);	/* C */
	WRITE_ONCE(ring->wake_at, ring->cut + ring->wake_level);
	return ring->cut;
}

/*
 * Returns the oldest records before @end, as one contiguous block of *@length bytes. It
 * has as many whole records as fit in @wanted bytes, but at least one.
 */
const char *op_ring_peek(const struct op_ring *ring, unsigned long end,
			 size_t wanted, size_t *length)
{
	unsigned long offset = ring->tail & (ring->size - 1);
	unsigned long held = end - ring->tail;
	const char *first = ring->data + offset, *next = first, *limit;
	unsigned int size;

	if (held <= wanted && held <= ring->size - offset) {
		*length = held;
		return first;
	}

	limit = first + min3(held, ring->size - offset, (unsigned long)wanted);
	do {
		size = ((const struct perf_event_header *)next)->size;
		next += size;
	} while (next < limit);

	*length = next - first;
	if (*length > wanted && *length > size)
		*length -= size;
	return first;
}

void op_ring_consume(struct op_ring *ring, size_t length)
{
	smp_store_release(&ring->tail, ring->tail + length);	/* D */
}
