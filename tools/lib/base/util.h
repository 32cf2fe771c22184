/* SPDX-License-Identifier: GPL-2.0 */
/* What all host code needs: allocation, growing arrays, sorting, strings and errors. */
#ifndef OPROFILE_LIB_BASE_UTIL_H
#define OPROFILE_LIB_BASE_UTIL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define OP_COUNT(array)		(sizeof(array) / sizeof((array)[0]))
#define OP_PRINTF(text, first)	__attribute__((format(printf, text, first)))
/* For a rare path. Inlined, it would make its caller save registers on the common one. */
#define OP_SLOW_PATH		__attribute__((noinline))
/* For a step of a hot loop, whose structures then stay in registers. */
#define OP_INLINE		inline __attribute__((always_inline))

/* These never return NULL. If memory runs out, they print a message and exit. */
void *op_alloc(size_t count, size_t size);	/* zeroed */
void *op_resize(void *memory, size_t count, size_t size);
void *op_copy(const void *data, size_t size);	/* adds a NUL */
OP_PRINTF(1, 2) char *op_format(const char *format, ...);

/* A growing array. A zeroed one is empty; free(vec.at) releases it. */
#define OP_VEC(type)	struct { __typeof__(type) (*at); size_t count, capacity; }

/* Appends an element and yields it, as in: op_push(&numbers) = 7; */
#define op_push(vec) (*({						\
	__auto_type vec_ = (vec);					\
	if (vec_->count == vec_->capacity) {				\
		vec_->capacity = vec_->capacity * 2 + 4;		\
		vec_->at = op_resize(vec_->at, vec_->capacity,		\
				     sizeof(__typeof__(*vec_->at)));	\
	}								\
	&vec_->at[vec_->count++];					\
}))

/* qsort(), but an empty array may be NULL. */
void op_sort(void *items, size_t count, size_t size,
	     int (*compare)(const void *, const void *));

static inline int op_compare(uint64_t a, uint64_t b)
{
	return (a > b) - (a < b);
}

static inline uint64_t op_min(uint64_t a, uint64_t b)
{
	return a < b ? a : b;
}

static inline uint64_t op_max(uint64_t a, uint64_t b)
{
	return a > b ? a : b;
}

/* Saturating addition: returns UINT64_MAX if the sum would overflow. */
static inline uint64_t op_add_capped(uint64_t a, uint64_t b)
{
	return a + b < a ? UINT64_MAX : a + b;
}

/*
 * Binary search: returns how many items have a key of at most @key. Each item starts
 * with its key, a uint64_t, and the items are sorted by it.
 */
static inline size_t op_count_up_to(const void *items, size_t count,
				    size_t size, uint64_t key)
{
	size_t low = 0;

	/* The step has no branch, since the CPU would mispredict half of them. */
	while (count) {
		size_t half = count / 2;
		uint64_t middle = *(const uint64_t *)((const char *)items + (low + half) * size);

		low += (count - half) & -(size_t)(middle <= key);
		count = half;
	}
	return low;
}

/* Compares two items that start with a uint64_t key, for op_sort(). */
int op_compare_keys(const void *a, const void *b);

static inline bool op_starts_with(const char *text, const char *prefix)
{
	return !strncmp(text, prefix, strlen(prefix));
}

bool op_ends_with(const char *text, const char *suffix);
const char *op_basename(const char *path);
char *op_dirname(const char *path);		/* the caller frees it */

/* Why a call failed: one sentence, without a full stop. */
struct op_error {
	char text[1024];
};

/* Sets the text and returns -1. */
OP_PRINTF(2, 3) int op_fail(struct op_error *error, const char *format, ...);

#endif /* OPROFILE_LIB_BASE_UTIL_H */
