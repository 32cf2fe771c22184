/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Reads untrusted bytes of either byte order and any alignment. A read past the
 * end gives zero and sets `failed`, so a parser checks once, when it is done.
 */
#ifndef OPROFILE_COMMON_CURSOR_H
#define OPROFILE_COMMON_CURSOR_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

struct op_cursor {
	const uint8_t *at;
	size_t left;
	bool swap;		/* the bytes are in the other order */
	bool failed;
};

static inline struct op_cursor op_cursor(const void *data, size_t size, bool swap)
{
	return (struct op_cursor){ .at = data, .left = size, .swap = swap };
}

/* The next @size bytes, or NULL. */
static inline const void *op_take(struct op_cursor *cursor, uint64_t size)
{
	const uint8_t *data = cursor->at;

	if (size > cursor->left || !data) {
		cursor->left = 0;
		cursor->failed = true;
		return NULL;
	}
	cursor->at += size;
	cursor->left -= size;
	return data;
}

/* The next @size bytes as a cursor of their own. */
static inline struct op_cursor op_take_cursor(struct op_cursor *cursor, uint64_t size)
{
	const void *data = op_take(cursor, size);

	return (struct op_cursor){ data, data ? size : 0, cursor->swap, !data };
}

static inline void op_take_into(struct op_cursor *cursor, void *to, size_t size)
{
	const void *data = op_take(cursor, size);

	if (data)
		memcpy(to, data, size);
}

static inline uint8_t op_u8(struct op_cursor *cursor)
{
	const uint8_t *byte = op_take(cursor, 1);

	return byte ? *byte : 0;
}

static inline uint16_t op_u16(struct op_cursor *cursor)
{
	uint16_t value = 0;

	op_take_into(cursor, &value, sizeof(value));
	return cursor->swap ? __builtin_bswap16(value) : value;
}

static inline uint32_t op_u32(struct op_cursor *cursor)
{
	uint32_t value = 0;

	op_take_into(cursor, &value, sizeof(value));
	return cursor->swap ? __builtin_bswap32(value) : value;
}

static inline uint64_t op_u64(struct op_cursor *cursor)
{
	uint64_t value = 0;

	op_take_into(cursor, &value, sizeof(value));
	return cursor->swap ? __builtin_bswap64(value) : value;
}

/* A string that ends within the bytes; else "", and the cursor fails. */
static inline const char *op_string(struct op_cursor *cursor)
{
	size_t length = cursor->left ? strnlen((const char *)cursor->at, cursor->left) : 0;
	const char *text = op_take(cursor, (uint64_t)length + 1);

	return text ?: "";
}

/* An array of 64-bit words, left where it lies in a record. */
struct op_words {
	const uint8_t *data;
	size_t count;
	bool swap;
};

static inline struct op_words op_take_words(struct op_cursor *cursor, uint64_t count)
{
	const void *data = op_take(cursor, count > UINT32_MAX ? UINT64_MAX : count * 8);

	return (struct op_words){ data, data ? count : 0, cursor->swap };
}

/* @index is below the count. */
static inline uint64_t op_word(const struct op_words *words, size_t index)
{
	uint64_t value;

	memcpy(&value, words->data + index * sizeof(value), sizeof(value));
	return words->swap ? __builtin_bswap64(value) : value;
}

#endif /* OPROFILE_COMMON_CURSOR_H */
