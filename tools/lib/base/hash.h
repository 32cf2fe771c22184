/* SPDX-License-Identifier: GPL-2.0 */
/* A hash table from integers to pointers, and a string pool. A zeroed one is empty. */
#ifndef OPROFILE_LIB_BASE_HASH_H
#define OPROFILE_LIB_BASE_HASH_H

#include "tools/lib/base/util.h"

struct op_hash_slot {
	uint64_t key;
	void *value;		/* NULL in a free slot */
};

struct op_hash {
	struct op_hash_slot *slots;
	size_t capacity, count;
};

static inline uint64_t op_hash_mix(uint64_t hash, uint64_t word)
{
	hash = (hash ^ word) * 0x9e3779b97f4a7c15ULL;
	return hash ^ hash >> 32;
}

/* Private: the slot that holds @key, or the free one where it belongs. */
static inline struct op_hash_slot *op_hash_slot(const struct op_hash *hash, uint64_t key)
{
	size_t mask = hash->capacity - 1, i = op_hash_mix(0, key) & mask;

	while (hash->slots[i].value && hash->slots[i].key != key)
		i = (i + 1) & mask;
	return &hash->slots[i];
}

static inline void *op_hash_get(const struct op_hash *hash, uint64_t key)
{
	return hash->capacity ? op_hash_slot(hash, key)->value : NULL;
}

/* Replaces any earlier value of @key. @value must not be NULL. */
void op_hash_put(struct op_hash *hash, uint64_t key, void *value);
void op_hash_remove(struct op_hash *hash, uint64_t key);
/* Empties the table, giving each value to @release unless that is NULL. */
void op_hash_clear(struct op_hash *hash, void (*release)(void *value));

struct op_strings {
	struct op_hash by_hash;
};

/*
 * Returns the pool's only copy of @text, so that pooled strings can be compared as
 * pointers. The copy lives as long as the pool. op_intern_n() reads at most @limit
 * bytes.
 */
const char *op_intern(struct op_strings *pool, const char *text);
const char *op_intern_n(struct op_strings *pool, const char *text, size_t limit);
/* As op_intern(), but also frees @text: op_intern_owned(pool, op_format(...)). */
const char *op_intern_owned(struct op_strings *pool, char *text);
void op_strings_free(struct op_strings *pool);

#endif /* OPROFILE_LIB_BASE_HASH_H */
