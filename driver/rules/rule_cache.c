// SPDX-License-Identifier: GPL-2.0
/*
 * The writer's side of the rule cache. Formulas are stored unchecked: the walk confines every
 * read to the task's own memory, so no value can do more than spoil a chain.
 */
#include <linux/errno.h>
#include <linux/kernel.h>
#include <linux/string.h>

#include "driver/rules/rule_cache.h"

static void empty(struct op_rule_cache *cache)
{
	size_t i;

	WRITE_ONCE(cache->emptyings, cache->emptyings + 1);
	/* A walk that reads a cleared bucket or a reused entry must see the odd count at its end. */
	smp_wmb();
	for (i = 0; i < ARRAY_SIZE(cache->buckets); i++)
		WRITE_ONCE(cache->buckets[i], NULL);
	cache->count = 0;
	/* A walk that starts at the new count must see no old entry. */
	smp_store_release(&cache->emptyings, cache->emptyings + 1);
}

/* Sets how far below the top of a frame of @size a formula loads. False if it does otherwise. */
static bool find_slot(s32 formula, s32 size, u16 *below)
{
	s32 offset = formula >> OP_FORMULA_OFFSET_SHIFT;

	*below = formula ? size - offset : 0;
	return !formula ||
	       ((formula & (OP_FORMULA_BASE_MASK | OP_FORMULA_LOAD)) == (OP_RULE_SP | OP_FORMULA_LOAD) &&
		offset >= 0 && offset < size && !(offset & 3));
}

static struct op_plain_step plain_form(const struct op_rule_step *step)
{
	s32 size = step->sp >> OP_FORMULA_OFFSET_SHIFT;
	struct op_plain_step plain = { size };

	if (step->kind != OP_RULE_STEP || size != plain.size || size & 3 || !step->pc ||
	    (step->sp & (OP_FORMULA_BASE_MASK | OP_FORMULA_LOAD)) != OP_RULE_SP ||
	    !find_slot(step->pc, size, &plain.pc) || !find_slot(step->fp, size, &plain.fp) ||
	    !find_slot(step->second_fp, size, &plain.second_fp))
		return (struct op_plain_step){};
	return plain;
}

static void add_places(struct op_rule_entry *entry, const struct op_unwind_rule *rule)
{
	int kind, half;

	for (kind = 0; kind < 2; kind++)
		for (half = 0; half < 2; half++)
			WRITE_ONCE(entry->places[kind][half],
				   entry->places[kind][half] | rule->places[kind][half]);
}

/* Returns false if there is no room within reach of a look-up. */
static bool insert(struct op_rule_cache *cache, const struct op_unwind_rule *rule)
{
	struct op_rule_entry **bucket = &cache->buckets[op_rule_hash(rule->block, rule->pid,
								     rule->epoch)];
	struct op_rule_entry **link, *entry;
	unsigned int probes = 0;

	for (link = bucket; (entry = *link); link = &entry->next, probes++) {
		if (entry->block == rule->block && entry->pid == rule->pid &&
		    entry->epoch == rule->epoch &&
		    !memcmp(&entry->step, &rule->step, sizeof(rule->step))) {
			add_places(entry, rule);
			return true;
		}
	}
	if (probes == OP_RULE_MAX_PROBES || cache->count == OP_RULE_ENTRIES)
		return false;
	/* Nearly all look-ups are of return addresses, so their entries go first. */
	if (rule->places[OP_RULE_RETURNS][0] | rule->places[OP_RULE_RETURNS][1])
		link = bucket;
	entry = &cache->entries[cache->count++];
	WRITE_ONCE(entry->next, *link);
	entry->block = rule->block;
	entry->pid = rule->pid;
	entry->epoch = rule->epoch;
	memcpy(entry->places, rule->places, sizeof(entry->places));
	entry->plain = plain_form(&rule->step);
	entry->step = rule->step;
	/* Pairs with the address dependency in op_rule_find(). */
	smp_store_release(link, entry);
	return true;
}

int op_rule_cache_add(struct op_rule_cache *cache, const struct op_unwind_rule *rule)
{
	if (rule->step.kind >= OP_RULE_KINDS || !rule->block || rule->block % OP_RULE_BLOCK ||
	    rule->block != (unsigned long)rule->block)
		return -EINVAL;
	if (!insert(cache, rule)) {
		empty(cache);
		insert(cache, rule);
	}
	return 0;
}
