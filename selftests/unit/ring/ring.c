// SPDX-License-Identifier: GPL-2.0
/* Whatever the sizes, every record that went into a ring comes out once, whole and in order. */
#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <linux/perf_event.h>

#include "driver/buffer/ring.h"
#include "kselftest_harness.h"

#define MAX_RECORD	256
#define RECORDS		20000

struct record {
	struct perf_event_header header;
	u64 words[];	/* each holds the record's number */
};

struct exchange {
	struct op_ring *ring;
	unsigned int producer_seed, consumer_seed;
	u32 produced, consumed;
	bool broken;
};

static bool produce(struct exchange *exchange)
{
	struct record *record = op_ring_reserve(exchange->ring, MAX_RECORD);
	unsigned int words = rand_r(&exchange->producer_seed) % (MAX_RECORD / sizeof(u64));

	if (!record)
		return false;
	record->header.type = exchange->produced;
	record->header.size = sizeof(*record) + words * sizeof(u64);
	while (words--)
		record->words[words] = exchange->produced;
	exchange->produced++;
	op_ring_commit(exchange->ring, record->header.size);
	return true;
}

static size_t check_record(struct exchange *exchange, const struct record *record)
{
	size_t words = (record->header.size - sizeof(*record)) / sizeof(u64);

	exchange->broken |= record->header.type != exchange->consumed;
	while (words--)
		exchange->broken |= record->words[words] != exchange->consumed;
	exchange->consumed++;
	return record->header.size;
}

/* Consumes all that the ring holds now, in reads of random sizes. */
static void consume(struct exchange *exchange)
{
	struct op_ring *ring = exchange->ring;
	unsigned long end = op_ring_cut(ring);
	size_t wanted, length, at;
	const char *block;
	u32 first;

	while (ring->tail != end && !exchange->broken) {
		wanted = 1 + rand_r(&exchange->consumer_seed) % (2 * ring->size);
		block = op_ring_peek(ring, end, wanted, &length);
		first = exchange->consumed;
		for (at = 0; at < length && !exchange->broken;)
			at += check_record(exchange, (const struct record *)(block + at));
		exchange->broken |= at != length;
		exchange->broken |= length > wanted && exchange->consumed != first + 1;
		op_ring_consume(ring, length);
	}
}

/* Makes a ring whose cursors are about to wrap, as they do after 4 GiB on a 32-bit machine. */
static struct exchange new_exchange(unsigned int seed)
{
	struct op_ring *ring = op_ring_alloc(2UL * MAX_RECORD << seed % 5, MAX_RECORD);

	ring->head = ULONG_MAX - 8191;
	ring->tail = ring->head;
	ring->cut = ring->head;
	op_ring_set_wake_level(ring, ring->size / 2);
	return (struct exchange){ ring, seed, ~seed };
}

TEST(any_order_of_steps)
{
	for (unsigned int seed = 0; seed < 10; seed++) {
		struct exchange exchange = new_exchange(seed);
		struct op_ring *ring = exchange.ring;
		unsigned int order = seed;

		while (exchange.produced < RECORDS && !exchange.broken) {
			if (rand_r(&order) % 16 == 0)
				consume(&exchange);
			else if (!produce(&exchange))
				ASSERT_GT(ring->head - ring->tail + MAX_RECORD, ring->size);
			ASSERT_LE(ring->head - ring->tail, ring->size);
		}
		consume(&exchange);
		ASSERT_FALSE(exchange.broken);
		ASSERT_EQ(exchange.consumed, RECORDS);
		op_ring_put(ring);
	}
}

TEST(the_consumer_is_wanted_from_the_wake_level_on)
{
	struct op_ring *ring = new_exchange(4).ring;

	for (int round = 0; round < 3; round++) {
		for (unsigned long filled = 8; filled <= ring->size; filled += 8)
			ASSERT_EQ(op_ring_commit(ring, 8), filled >= ring->size / 2);
		ASSERT_TRUE(op_ring_has_new_records(ring));
		op_ring_cut(ring);
		ASSERT_FALSE(op_ring_has_new_records(ring));
		op_ring_consume(ring, ring->size);
	}
	op_ring_put(ring);
}

static void *produce_all(void *argument)
{
	struct exchange *exchange = argument;

	while (exchange->produced < RECORDS)
		if (!produce(exchange))
			sched_yield();
	return NULL;
}

TEST(two_threads)
{
	struct exchange exchange = new_exchange(4);
	pthread_t producer;

	ASSERT_EQ(pthread_create(&producer, NULL, produce_all, &exchange), 0);
	while (exchange.consumed < RECORDS) {
		consume(&exchange);
		ASSERT_FALSE(exchange.broken);
		sched_yield();
	}
	pthread_join(producer, NULL);
	op_ring_put(exchange.ring);
}

TEST_HARNESS_MAIN
