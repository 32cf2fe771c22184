// SPDX-License-Identifier: GPL-2.0
/* The tally's storage: an array of rows, and a hash index from keys to row numbers. */
#include "tools/lib/profile/tally.h"

#include <stdlib.h>

/* The size of the keys that reports look up for every frame: places, calls and tree nodes. */
#define HOT_KEY_SIZE	(3 * sizeof(uint64_t))

static inline uint64_t word_at(const void *key, size_t offset)
{
	uint64_t word;

	memcpy(&word, (const char *)key + offset, sizeof(word));
	return word;
}

/*
 * Returns the slot that holds @key, or the free one where it belongs. The index has twice as
 * many slots as the tally has room for rows, so one is always free. Keys are compared word by
 * word, which is faster than memcmp(): the caller has just stored this one a word at a time.
 */
static inline uint32_t *find_slot(const struct op_tally *tally, const void *key, size_t size)
{
	size_t mask = tally->capacity * 2 - 1;
	uint64_t hash = 0;

#pragma GCC unroll 3
	for (size_t at = 0; at < size; at += sizeof(hash))
		hash = op_hash_mix(hash, word_at(key, at));
	for (size_t i = hash & mask;; i = (i + 1) & mask) {
		uint64_t difference = 0;
		const void *other;

		if (!tally->slots[i])
			return &tally->slots[i];
		other = op_tally_key(tally, tally->slots[i] - 1);
#pragma GCC unroll 3
		for (size_t at = 0; at < size; at += sizeof(hash))
			difference |= word_at(other, at) ^ word_at(key, at);
		if (!difference)
			return &tally->slots[i];
	}
}

static void grow(struct op_tally *tally)
{
	tally->capacity = tally->capacity ? tally->capacity * 2 : 16;
	tally->rows = op_resize(tally->rows, tally->capacity,
				sizeof(struct op_tally_row) + tally->key_size);
	free(tally->slots);
	tally->slots = op_alloc(tally->capacity * 2, sizeof(*tally->slots));
	for (size_t number = 0; number < tally->count; number++)
		*find_slot(tally, op_tally_key(tally, number), tally->key_size) = number + 1;
}

static OP_SLOW_PATH size_t find_or_add(struct op_tally *tally, const void *key)
{
	uint32_t *slot;

	if (tally->count == tally->capacity)
		grow(tally);
	slot = find_slot(tally, key, tally->key_size);
	if (!*slot) {
		struct op_tally_row *row = op_tally_row(tally, tally->count);

		*row = (struct op_tally_row){};
		memcpy(row->key, key, tally->key_size);
		*slot = ++tally->count;
	}
	return *slot - 1;
}

size_t op_tally_find(struct op_tally *tally, const void *key)
{
	uint32_t slot = 0;

	/* A constant size lets the compiler remove both loops. */
	if (tally->key_size == HOT_KEY_SIZE && tally->count)
		slot = *find_slot(tally, key, HOT_KEY_SIZE);
	return slot ? slot - 1 : find_or_add(tally, key);
}

void op_tally_free(struct op_tally *tally)
{
	free(tally->rows);
	free(tally->slots);
	*tally = (struct op_tally){ .key_size = tally->key_size };
}
