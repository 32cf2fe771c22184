// SPDX-License-Identifier: GPL-2.0
/* A list of free blocks, under a lock that may be taken inside the scheduler. */
#include <linux/sizes.h>
#include <linux/slab.h>
#include <linux/spinlock.h>

#include "driver/kernel/memory.h"
#include "driver/waits/wait_pool.h"

/* The pool takes this fraction of the available memory, within these bounds. */
#define SHARE		16
#define MIN_BYTES	SZ_64K
#define MAX_BYTES	SZ_4M
/* This fraction of the pool never holds stacks. */
#define RESERVE		4

struct op_wait_block {
	struct op_wait_block *next;
	u64 data[OP_WAIT_BLOCK_SIZE / sizeof(u64) - 1];
};

#define DATA_SIZE	sizeof_field(struct op_wait_block, data)

static DEFINE_RAW_SPINLOCK(lock);
static struct op_wait_block *pool, *free_blocks;
static size_t nr_blocks, nr_free;

int op_wait_pool_create(void)
{
	size_t i, bytes = clamp_t(u64, op_available_memory() / SHARE, MIN_BYTES, MAX_BYTES);

	nr_blocks = bytes / sizeof(*pool);
	pool = op_can_spare(bytes) ? kvcalloc(nr_blocks, sizeof(*pool), OP_GFP) : NULL;
	if (!pool)
		return -ENOMEM;
	for (i = 1; i < nr_blocks; i++)
		pool[i - 1].next = &pool[i];
	free_blocks = pool;
	nr_free = nr_blocks;
	return 0;
}

void op_wait_pool_destroy(void)
{
	kvfree(pool);
	pool = NULL;
}

/* Returns a list of @count blocks, if @spare others are free too. */
static struct op_wait_block *take_blocks(size_t count, size_t spare)
{
	struct op_wait_block *first = NULL, *last;

	raw_spin_lock(&lock);
	if (nr_free >= count + spare) {
		nr_free -= count;
		first = free_blocks;
		for (last = first; --count;)
			last = last->next;
		free_blocks = last->next;
		last->next = NULL;
	}
	raw_spin_unlock(&lock);
	return first;
}

void op_wait_free_list(struct op_wait_block *list)
{
	struct op_wait_block *last = list;
	size_t count = 1;

	if (!list)
		return;
	for (; last->next; last = last->next)
		count++;
	raw_spin_lock(&lock);
	last->next = free_blocks;
	free_blocks = list;
	nr_free += count;
	raw_spin_unlock(&lock);
}

void *op_wait_alloc(void)
{
	struct op_wait_block *block = take_blocks(1, 0);

	return block ? memset(block, 0, sizeof(*block)) : NULL;
}

void op_wait_free(void *memory)
{
	struct op_wait_block *block = memory;

	block->next = NULL;
	op_wait_free_list(block);
}

struct op_wait_block *op_wait_store(const void *from, size_t size)
{
	struct op_wait_block *list = take_blocks(DIV_ROUND_UP(size, DATA_SIZE), nr_blocks / RESERVE);
	struct op_wait_block *block;
	size_t at = 0;

	for (block = list; block; block = block->next, at += DATA_SIZE)
		memcpy(block->data, from + at, min(size - at, DATA_SIZE));
	return list;
}

void op_wait_load(void *to, const struct op_wait_block *list, size_t size)
{
	size_t at;

	for (at = 0; at < size; list = list->next, at += DATA_SIZE)
		memcpy(to + at, list->data, min(size - at, DATA_SIZE));
}
