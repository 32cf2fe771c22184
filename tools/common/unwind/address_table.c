// SPDX-License-Identifier: GPL-2.0
/* The address table: open addressing with linear probing, at most half full. */
#include "tools/common/unwind/address_table.h"

#include <stdlib.h>

#define FIRST_CAPACITY	64
/* 2^64 divided by the golden ratio, which spreads neighbouring keys well. */
#define MULTIPLIER	0x9e3779b97f4a7c15ULL

struct op_address_slot {
	uint64_t key;
	void *value;		/* NULL in a free slot */
};

/* The slot that holds @key, or the free one where it belongs. */
static struct op_address_slot *find_slot(const struct op_address_table *table, uint64_t key)
{
	size_t mask = table->capacity - 1, at = key * MULTIPLIER >> 32 & mask;

	while (table->slots[at].value && table->slots[at].key != key)
		at = (at + 1) & mask;
	return &table->slots[at];
}

void *op_address_table_get(const struct op_address_table *table, uint64_t key)
{
	return table->count ? find_slot(table, key)->value : NULL;
}

static bool grow(struct op_address_table *table)
{
	struct op_address_table larger = {
		.capacity = table->capacity ? 2 * table->capacity : FIRST_CAPACITY,
		.count = table->count,
	};

	larger.slots = calloc(larger.capacity, sizeof(*larger.slots));
	if (!larger.slots)
		return false;
	for (size_t i = 0; i < table->capacity; i++) {
		if (table->slots[i].value)
			*find_slot(&larger, table->slots[i].key) = table->slots[i];
	}
	free(table->slots);
	*table = larger;
	return true;
}

bool op_address_table_add(struct op_address_table *table, uint64_t key, void *value)
{
	if (table->count >= table->capacity / 2 && !grow(table))
		return false;
	*find_slot(table, key) = (struct op_address_slot){ key, value };
	table->count++;
	return true;
}

void op_address_table_clear(struct op_address_table *table, void (*release)(void *value))
{
	for (size_t i = 0; release && i < table->capacity; i++) {
		if (table->slots[i].value)
			release(table->slots[i].value);
	}
	free(table->slots);
	*table = (struct op_address_table){};
}
