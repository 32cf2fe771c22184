// SPDX-License-Identifier: GPL-2.0
/* The function cache: a sorted array. */
#include "tools/common/unwind/function_cache.h"

#include <stdlib.h>
#include <string.h>

static size_t count_up_to(const struct op_function_cache *cache, uint64_t place)
{
	size_t low = 0, high = cache->count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (cache->functions[middle].place <= place)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

const struct op_cached_function *op_function_cache_find(const struct op_function_cache *cache,
							uint64_t place)
{
	size_t count = count_up_to(cache, place);

	return count ? &cache->functions[count - 1] : NULL;
}

void *op_function_cache_add(struct op_function_cache *cache, uint64_t place, size_t size)
{
	struct op_cached_function *functions = cache->functions;
	size_t at = count_up_to(cache, place);
	void *data;

	if (cache->count == cache->capacity) {
		functions = realloc(functions, (2 * cache->count + 16) * sizeof(*functions));
		if (!functions)
			return NULL;
		cache->functions = functions;
		cache->capacity = 2 * cache->count + 16;
	}
	data = calloc(1, size);
	if (!data)
		return NULL;
	memmove(functions + at + 1, functions + at, (cache->count++ - at) * sizeof(*functions));
	functions[at] = (struct op_cached_function){ place, data };
	cache->bytes += size;
	return data;
}

void op_function_cache_clear(struct op_function_cache *cache)
{
	for (size_t i = 0; i < cache->count; i++)
		free(cache->functions[i].data);
	free(cache->functions);
	*cache = (struct op_function_cache){};
}
