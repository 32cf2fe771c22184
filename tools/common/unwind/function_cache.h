/* SPDX-License-Identifier: GPL-2.0 */
/* Keeps what a machine has worked out about whole functions, sorted by their places. */
#ifndef OPROFILE_COMMON_UNWIND_FUNCTION_CACHE_H
#define OPROFILE_COMMON_UNWIND_FUNCTION_CACHE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Zeroed, it is empty. */
struct op_function_cache {
	struct op_cached_function {
		uint64_t place;
		void *data;
	} *functions;
	size_t count, capacity;
	size_t bytes;		/* of all the data */
	/* The last place that was found to be in no function. Its next look-up skips the search. */
	uint64_t last_failure;
};

/* The last function at or before @place, or NULL. It is valid until the next addition. */
const struct op_cached_function *op_function_cache_find(const struct op_function_cache *cache,
							uint64_t place);
/* Returns @size zeroed bytes, which the cache owns; or NULL if there is no memory. */
void *op_function_cache_add(struct op_function_cache *cache, uint64_t place, size_t size);
void op_function_cache_clear(struct op_function_cache *cache);

#endif /* OPROFILE_COMMON_UNWIND_FUNCTION_CACHE_H */
