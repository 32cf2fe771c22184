// SPDX-License-Identifier: GPL-2.0
/* The tally's storage: an array of rows, and a hash index from keys to row numbers. */
#include "tools/lib/profile/tally.h"

#include <stdlib.h>

/*
 * Compares word by word, which is faster than one memcmp(): keys are short, and the
 * caller has just stored this one a word at a time.
 */
static bool has_key(const struct op_tally_row *row, const char *key, size_t size)
{
	for (size_t i = 0; i < size; i += sizeof(uint64_t)) {
		if (memcmp((const char *)row->key + i, key + i, sizeof(uint64_t)) != 0)
			return false;
	}
	return true;
}

/* The index has twice as many slots as the tally has room for rows, so one is always free. */
static uint32_t *find_slot(const struct op_tally *tally, const void *key)
{
	size_t mask = tally->capacity * 2 - 1, i;
	uint64_t hash = 0, word;

	for (i = 0; i < tally->key_size; i += sizeof(word)) {
		memcpy(&word, (const char *)key + i, sizeof(word));
		hash = op_hash_mix(hash, word);
	}
	for (i = hash & mask; tally->slots[i]; i = (i + 1) & mask) {
		if (has_key(op_tally_row(tally, tally->slots[i] - 1), key, tally->key_size))
			break;
	}
	return &tally->slots[i];
}

static void grow(struct op_tally *tally)
{
	tally->capacity = tally->capacity ? tally->capacity * 2 : 16;
	tally->rows = op_resize(tally->rows, tally->capacity,
				sizeof(struct op_tally_row) + tally->key_size);
	free(tally->slots);
	tally->slots = op_alloc(tally->capacity * 2, sizeof(*tally->slots));
	for (size_t number = 0; number < tally->count; number++)
		*find_slot(tally, op_tally_key(tally, number)) = number + 1;
}

size_t op_tally_find(struct op_tally *tally, const void *key)
{
	uint32_t *slot;

	if (tally->count == tally->capacity)
		grow(tally);
	slot = find_slot(tally, key);
	if (!*slot) {
		struct op_tally_row *row = op_tally_row(tally, tally->count);

		*row = (struct op_tally_row){};
		memcpy(row->key, key, tally->key_size);
		*slot = ++tally->count;
	}
	return *slot - 1;
}

void op_tally_free(struct op_tally *tally)
{
	free(tally->rows);
	free(tally->slots);
	*tally = (struct op_tally){ .key_size = tally->key_size };
}
