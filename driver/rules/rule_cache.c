// SPDX-License-Identifier: GPL-2.0
/*
 * The writer's side of the rule cache. Formulas are stored unchecked: the walk confines every
 * read to the task's own stack, so no value can do more than spoil a chain.
 */
#include <linux/errno.h>
#include <linux/string.h>

#include "driver/rules/rule_cache.h"

/* Beyond this load, the runs of occupied entries grow long and look-ups slow. */
#define MAX_ENTRIES	(OP_RULE_CACHE_SIZE / 4 * 3)

static void empty(struct op_rule_cache *cache)
{
	size_t i;

	WRITE_ONCE(cache->emptyings, cache->emptyings + 1);
	/* A walk that reads a cleared or reused entry must see the odd count at its end. */
	smp_wmb();
	for (i = 0; i < OP_RULE_CACHE_SIZE + OP_RULE_MAX_PROBES; i++)
		WRITE_ONCE(cache->entries[i].block, 0);
	cache->count = 0;
	/* A walk that starts at the new count must see no old entry. */
	smp_store_release(&cache->emptyings, cache->emptyings + 1);
}

/* Returns false if there is no room within reach of a look-up. */
static bool insert(struct op_rule_cache *cache, const struct op_unwind_rule *rule)
{
	struct op_rule_entry *entry = &cache->entries[op_rule_hash(rule->block, rule->pid,
								   rule->epoch)];
	const struct op_rule_entry *end = entry + OP_RULE_MAX_PROBES;

	for (; entry < end && entry->block; entry++) {
		if (entry->block == rule->block && entry->pid == rule->pid &&
		    entry->epoch == rule->epoch &&
		    !memcmp(&entry->step, &rule->step, sizeof(rule->step))) {
			WRITE_ONCE(entry->places, entry->places | rule->places);
			return true;
		}
	}
	if (entry == end || cache->count == MAX_ENTRIES)
		return false;
	entry->pid = rule->pid;
	entry->epoch = rule->epoch;
	entry->places = rule->places;
	entry->step = rule->step;
	/* Pairs with the acquire in op_rule_find(). */
	smp_store_release(&entry->block, (unsigned long)rule->block);
	cache->count++;
	return true;
}

int op_rule_cache_add(struct op_rule_cache *cache, const struct op_unwind_rule *rule)
{
	if (rule->step.kind >= OP_RULE_KINDS || rule->block < OP_RULE_BLOCK ||
	    rule->block != (unsigned long)rule->block ||
	    rule->block & (OP_RULE_BLOCK - 1) & ~OP_RULE_RETURNS)
		return -EINVAL;
	if (!insert(cache, rule)) {
		empty(cache);
		insert(cache, rule);
	}
	return 0;
}
