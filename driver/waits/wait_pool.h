/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Memory for following waits. The scheduler's hooks cannot call the kernel's allocators, so it
 * is allocated at the start, and handed out in blocks of one size. Interrupts must be off.
 */
#ifndef OPROFILE_WAIT_POOL_H
#define OPROFILE_WAIT_POOL_H

#include <linux/types.h>

#define OP_WAIT_BLOCK_SIZE	128

struct op_wait_block;

/* These two may sleep. */
int op_wait_pool_create(void);
void op_wait_pool_destroy(void);

/* Returns a zeroed block, or NULL. */
void *op_wait_alloc(void);
void op_wait_free(void *block);

/*
 * Copies @size bytes into a list of blocks. Returns NULL if that would take one of the last,
 * which are kept for op_wait_alloc().
 */
struct op_wait_block *op_wait_store(const void *from, size_t size);
void op_wait_load(void *to, const struct op_wait_block *list, size_t size);
void op_wait_free_list(struct op_wait_block *list);

#endif /* OPROFILE_WAIT_POOL_H */
