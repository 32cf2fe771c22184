// SPDX-License-Identifier: GPL-2.0
/* A sorted list of the kernel functions that have been sampled. */
#include <stdlib.h>
#include <string.h>

#include "tools/device/module/oprofilefs.h"
#include "tools/device/top/live_symbols.h"

#define MAX_FUNCTIONS	8192

static struct live_function {
	uint64_t start, size;
	char *name;
} functions[MAX_FUNCTIONS];
static size_t count;

void live_symbols_forget(void)
{
	while (count)
		free(functions[--count].name);
}

const char *live_symbol_at(uint64_t address)
{
	struct live_function found;
	char name[FS_SYMBOL_MAX];
	size_t low = 0, high;

	if (count == MAX_FUNCTIONS)
		live_symbols_forget();
	for (high = count; low < high;) {
		size_t middle = (low + high) / 2;

		if (functions[middle].start <= address)
			low = middle + 1;
		else
			high = middle;
	}
	if (low && address - functions[low - 1].start < functions[low - 1].size)
		return functions[low - 1].name;
	found.name = fs_kernel_function(address, name, &found.start, &found.size) ? strdup(name) : NULL;
	if (found.name) {
		memmove(functions + low + 1, functions + low, (count++ - low) * sizeof(found));
		functions[low] = found;
	}
	return found.name;
}
