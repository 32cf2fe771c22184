// SPDX-License-Identifier: GPL-2.0
/* Allocation that cannot fail, sorting, string helpers and error messages. */
#include "tools/lib/base/util.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *checked(void *memory)
{
	if (!memory) {
		fprintf(stderr, "%s: out of memory\n", program_invocation_short_name);
		exit(EXIT_FAILURE);
	}
	return memory;
}

void *op_alloc(size_t count, size_t size)
{
	return checked(calloc(count ?: 1, size ?: 1));
}

void *op_resize(void *memory, size_t count, size_t size)
{
	return checked(reallocarray(memory, count ?: 1, size ?: 1));
}

void *op_copy(const void *data, size_t size)
{
	char *copy = op_alloc(size + 1, 1);

	return size ? memcpy(copy, data, size) : copy;
}

char *op_format(const char *format, ...)
{
	va_list arguments;
	char *text;

	va_start(arguments, format);
	if (vasprintf(&text, format, arguments) < 0)
		text = NULL;
	va_end(arguments);
	return checked(text);
}

void op_sort(void *items, size_t count, size_t size,
	     int (*compare)(const void *, const void *))
{
	/* Large inputs, such as kallsyms, are often in order already. */
	for (char *item = items; count && item + size < (char *)items + count * size; item += size) {
		if (compare(item, item + size) > 0) {
			qsort(items, count, size, compare);
			return;
		}
	}
}

int op_compare_keys(const void *a, const void *b)
{
	return op_compare(*(const uint64_t *)a, *(const uint64_t *)b);
}

bool op_ends_with(const char *text, const char *suffix)
{
	size_t length = strlen(text), tail = strlen(suffix);

	return length >= tail && !strcmp(text + length - tail, suffix);
}

const char *op_basename(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash && slash[1] ? slash + 1 : path;
}

char *op_dirname(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash ? op_copy(path, slash - path) : op_format(".");
}

int op_fail(struct op_error *error, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(error->text, sizeof(error->text), format, arguments);
	va_end(arguments);
	return -1;
}
