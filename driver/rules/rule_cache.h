/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The unwind rules that the recorder has written: a hash table of fixed size, with one writer.
 * Handlers on all CPUs read it without a lock, even in an NMI.
 *
 * An entry is filled and then published by its key. After that only its `places` can change,
 * by gaining bits. Entries are never removed one by one: when the table is full, it is emptied,
 * and a handler that sees `emptyings` change during its walk discards the result.
 */
#ifndef OPROFILE_RULE_CACHE_H
#define OPROFILE_RULE_CACHE_H

#include <linux/hash.h>
#include <asm/barrier.h>

#include "driver/uapi/unwind_rules.h"

#define OP_RULE_CACHE_BITS	14
#define OP_RULE_CACHE_SIZE	(1 << OP_RULE_CACHE_BITS)
/* The most entries that a look-up reads, whatever has been written. */
#define OP_RULE_MAX_PROBES	64

struct op_rule_entry {
	unsigned long block;	/* as in struct op_unwind_rule; 0 in a free entry */
	u32 pid, epoch;
	u32 places;
	struct op_rule_step step;
};

struct op_rule_cache {
	unsigned int emptyings;	/* odd while the table is being emptied */
	unsigned int count;
	/* The spare entries at the end save a look-up from wrapping around. */
	struct op_rule_entry entries[OP_RULE_CACHE_SIZE + OP_RULE_MAX_PROBES];
};

static __always_inline u32 op_rule_hash(unsigned long block, u32 pid, u32 epoch)
{
	return hash_32(block + pid + (epoch << 16), OP_RULE_CACHE_BITS);
}

/* Returns the step from @place, or NULL. @returns is OP_RULE_RETURNS or 0. Any context. */
static __always_inline const struct op_rule_step *
op_rule_find(const struct op_rule_cache *cache, u32 pid, u32 epoch, unsigned long place,
	     unsigned long returns)
{
	unsigned long block = (place & ~(OP_RULE_BLOCK - 1UL)) | returns;
	const struct op_rule_entry *entry = &cache->entries[op_rule_hash(block, pid, epoch)];
	const struct op_rule_entry *end = entry + OP_RULE_MAX_PROBES;

	do {
		/* Pairs with the release in insert(). */
		unsigned long stored = smp_load_acquire(&entry->block);

		if (!stored)
			break;
		if (stored == block && entry->epoch == epoch && entry->pid == pid &&
		    READ_ONCE(entry->places) >> place % OP_RULE_BLOCK & 1)
			return &entry->step;
	} while (++entry < end);
	return NULL;
}

/* Adds a rule from user space, or returns -EINVAL. The caller serialises writers. */
int op_rule_cache_add(struct op_rule_cache *cache, const struct op_unwind_rule *rule);

#endif /* OPROFILE_RULE_CACHE_H */
