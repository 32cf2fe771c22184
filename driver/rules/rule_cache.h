/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The unwind rules that the recorder has written: a hash table of fixed size, with one writer.
 * Handlers on all CPUs read it without a lock, even in an NMI.
 *
 * An entry is filled and then linked into its bucket. After that only its link can change, and its
 * `places` gain bits. Entries are never removed one by one: when the table is full, it is emptied,
 * and a handler that sees `emptyings` change during its walk discards the result.
 */
#ifndef OPROFILE_RULE_CACHE_H
#define OPROFILE_RULE_CACHE_H

#include <linux/hash.h>
#include <asm/barrier.h>

#include "driver/uapi/unwind_rules.h"

/* x86 code needs about twice as many, since each push and pop begins another rule. */
#define OP_RULE_ENTRIES		(IS_ENABLED(CONFIG_X86) ? 20480 : 12288)
#define OP_RULE_BUCKET_BITS	13
/* The most entries that a look-up reads, whatever has been written. */
#define OP_RULE_MAX_PROBES	64

/*
 * The usual step, in a form that is quick to take: the stack pointer rises by `size`, and the
 * other registers are loaded from that far below it, or stay if that is 0.
 */
struct op_plain_step {
	u16 size;		/* 0 if the step is not of this form */
	u16 pc, fp, second_fp;
};

struct op_rule_entry {
	struct op_rule_entry *next;
	unsigned long block;
	u32 pid, epoch;
	u32 places[2][2];	/* as in struct op_unwind_rule */
	struct op_plain_step plain;
	struct op_rule_step step;
};

/*
 * The plain steps from return addresses that one CPU has taken lately. Most frames of a sample
 * were in the last ones too, and finding them here is quicker and touches less memory.
 */
#define OP_RECENT_STEPS		256

struct op_recent_step {
	unsigned long place;
	u32 pid, epoch;
	struct op_plain_step plain;
};

struct op_rule_cache {
	struct op_rule_entry *buckets[1 << OP_RULE_BUCKET_BITS];
	unsigned int emptyings;	/* odd while the table is being emptied */
	unsigned int count;
	struct op_rule_entry entries[OP_RULE_ENTRIES];
	/* For each CPU, one table for NMIs and one for the walks that an NMI can interrupt. */
	struct op_recent_step recent[][2][OP_RECENT_STEPS];
};

static __always_inline u32 op_rule_hash(unsigned long block, u32 pid, u32 epoch)
{
	return hash_32(block + pid + (epoch << 16), OP_RULE_BUCKET_BITS);
}

/* Returns the entry for @place, or NULL. @returns is OP_RULE_RETURNS or 0. Any context. */
static __always_inline const struct op_rule_entry *
op_rule_find(const struct op_rule_cache *cache, u32 pid, u32 epoch, unsigned long place,
	     unsigned long returns)
{
	unsigned long block = place & ~(OP_RULE_BLOCK - 1UL);
	/* The address dependency on each link pairs with the release in insert(). */
	const struct op_rule_entry *entry = READ_ONCE(cache->buckets[op_rule_hash(block, pid, epoch)]);
	unsigned int probes = OP_RULE_MAX_PROBES;

	while (likely(entry)) {
		if (likely(entry->block == block && entry->epoch == epoch && entry->pid == pid &&
			   READ_ONCE(entry->places[returns][place / 32 % 2]) >> place % 32 & 1))
			break;
		entry = --probes ? READ_ONCE(entry->next) : NULL;
	}
	return entry;
}

/* Adds a rule from user space, or returns -EINVAL. The caller serialises writers. */
int op_rule_cache_add(struct op_rule_cache *cache, const struct op_unwind_rule *rule);

#endif /* OPROFILE_RULE_CACHE_H */
