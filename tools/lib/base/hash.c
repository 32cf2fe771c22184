// SPDX-License-Identifier: GPL-2.0
/* A hash table with linear probing, and the string pool that is built on it. */
#include "tools/lib/base/hash.h"

#include <stdlib.h>
#include <string.h>

static void grow(struct op_hash *hash)
{
	struct op_hash old = *hash;

	hash->capacity = old.capacity ? old.capacity * 2 : 16;
	hash->slots = op_alloc(hash->capacity, sizeof(*hash->slots));
	for (size_t i = 0; i < old.capacity; i++) {
		if (old.slots[i].value)
			*op_hash_slot(hash, old.slots[i].key) = old.slots[i];
	}
	free(old.slots);
}

void op_hash_put(struct op_hash *hash, uint64_t key, void *value)
{
	struct op_hash_slot *slot;

	if (hash->count * 2 >= hash->capacity)
		grow(hash);
	slot = op_hash_slot(hash, key);
	hash->count += !slot->value;
	*slot = (struct op_hash_slot){ key, value };
}

void op_hash_remove(struct op_hash *hash, uint64_t key)
{
	struct op_hash_slot *slot = hash->capacity ? op_hash_slot(hash, key) : NULL;

	if (!slot || !slot->value)
		return;
	slot->value = NULL;
	hash->count--;
	/*
	 * A lookup stops at the first free slot, so reinsert the entries that follow
	 * this one.
	 */
	for (size_t i = slot - hash->slots + 1; hash->slots[i %= hash->capacity].value; i++) {
		struct op_hash_slot moved = hash->slots[i];

		hash->slots[i].value = NULL;
		*op_hash_slot(hash, moved.key) = moved;
	}
}

void op_hash_clear(struct op_hash *hash, void (*release)(void *value))
{
	for (size_t i = 0; release && i < hash->capacity; i++) {
		if (hash->slots[i].value)
			release(hash->slots[i].value);
	}
	free(hash->slots);
	*hash = (struct op_hash){};
}

const char *op_intern_n(struct op_strings *pool, const char *text, size_t limit)
{
	size_t length = strnlen(text, limit);
	uint64_t key = length;
	char *copy;

	for (size_t i = 0; i < length; i++)
		key = op_hash_mix(key, (unsigned char)text[i]);
	/* If two strings have the same hash, the later one takes the next free key. */
	for (; (copy = op_hash_get(&pool->by_hash, key)); key++) {
		if (!strncmp(copy, text, length) && !copy[length])
			return copy;
	}
	copy = op_copy(text, length);
	op_hash_put(&pool->by_hash, key, copy);
	return copy;
}

const char *op_intern(struct op_strings *pool, const char *text)
{
	return op_intern_n(pool, text, strlen(text));
}

const char *op_intern_owned(struct op_strings *pool, char *text)
{
	const char *copy = op_intern(pool, text);

	free(text);
	return copy;
}

void op_strings_free(struct op_strings *pool)
{
	op_hash_clear(&pool->by_hash, free);
}
