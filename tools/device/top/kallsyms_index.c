// SPDX-License-Identifier: GPL-2.0
/* A sorted list of kernel functions. It takes 12 bytes for each, and its name. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driver/uapi/abi.h"
#include "tools/device/os/text.h"
#include "tools/device/top/kallsyms_index.h"

#define END_OF_TEXT	"_etext"
/* Newer kernels label the padding before each function, which never runs. */
#define PADDING_PREFIX	"__pfx_"
#define MAX_LINE	1024

struct indexed_symbol {
	uint64_t address;
	uint32_t name;
} __attribute__((packed, aligned(4)));

static bool add_symbol(struct kallsyms_index *index, uint64_t address, const char *name)
{
	size_t size = strlen(name) + 1;

	if (index->count == index->capacity) {
		void *grown = realloc(index->symbols, (2 * index->capacity + 1024) * sizeof(*index->symbols));

		if (!grown)
			return false;
		index->symbols = grown;
		index->capacity = 2 * index->capacity + 1024;
	}
	if (index->names_size + size > index->names_capacity) {
		void *grown = realloc(index->names, 2 * index->names_capacity + MAX_LINE);

		if (!grown)
			return false;
		index->names = grown;
		index->names_capacity = 2 * index->names_capacity + MAX_LINE;
	}
	index->symbols[index->count++] = (struct indexed_symbol){ address, index->names_size };
	memcpy(index->names + index->names_size, name, size);
	index->names_size += size;
	return true;
}

/* strtoull() would double the time that reading the file takes. */
static uint64_t take_address(char **text)
{
	uint64_t value = 0;
	char *at = *text;

	for (; *at > ' '; at++)
		value = value << 4 | (*at <= '9' ? *at - '0' : *at - 'a' + 10) % 16U;
	*text = at;
	return value;
}

/* Takes "NAME START ...". The line's prefix lies before it, and gives room for the bracket. */
static bool add_module_line(struct kallsyms_index *index, char *line)
{
	char *rest = line + strcspn(line, " "), *end = rest;
	uint64_t start;

	if (!*rest++)
		return true;
	start = take_address(&rest);
	line[-1] = '[';
	memcpy(end, "]", 2);
	return add_symbol(index, start, line - 1);
}

static bool read_lines(struct kallsyms_index *index, FILE *lines, bool of_modules)
{
	char line[MAX_LINE];

	while (fgets(line, sizeof(line), lines)) {
		char *rest = line, *end;
		uint64_t address;

		if (of_modules && after_prefix(line, OP_KALLSYMS_MODULE) &&
		    !add_module_line(index, line + strlen(OP_KALLSYMS_MODULE)))
			return false;
		if (*line == '#')
			continue;
		address = take_address(&rest);
		if (!address || *rest != ' ' || !rest[1] || !strchr("tTwW", rest[1]) || rest[2] != ' ')
			continue;
		rest += 3;
		end = rest + strcspn(rest, "\t\n");
		if ((*end == '\t') != of_modules || after_prefix(rest, PADDING_PREFIX))
			continue;
		*end = '\0';
		if (!add_symbol(index, address, rest))
			return false;
		/* The kernel makes each line as it is read, so stopping here saves its time too. */
		if (!of_modules && !strcmp(rest, END_OF_TEXT))
			break;
	}
	return !ferror(lines);
}

/* Of the names of one address, the file has the best first. It goes last, where a search ends. */
static int compare_symbols(const void *first, const void *second)
{
	const struct indexed_symbol *a = first, *b = second;

	if (a->address != b->address)
		return a->address < b->address ? -1 : 1;
	return a->name < b->name ? 1 : -1;
}

/* The kernel's own symbols come sorted, so only each group of aliases needs the sort. */
static void sort_aliases(struct kallsyms_index *index)
{
	for (size_t first = 0, i = 1; i <= index->count; i++) {
		if (i < index->count && index->symbols[i].address == index->symbols[first].address)
			continue;
		if (i - first > 1)
			qsort(index->symbols + first, i - first, sizeof(*index->symbols), compare_symbols);
		first = i;
	}
}

void kallsyms_index_read(struct kallsyms_index *index, const char *path, bool of_modules)
{
	FILE *lines = fopen(path, "re");

	if (!lines || !read_lines(index, lines, of_modules))
		index->count = 0;
	if (lines)
		fclose(lines);
	if (of_modules && index->count)
		qsort(index->symbols, index->count, sizeof(*index->symbols), compare_symbols);
	else
		sort_aliases(index);
	index->is_read = true;
}

static size_t count_up_to(const struct kallsyms_index *index, uint64_t address)
{
	size_t low = 0, high = index->count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (index->symbols[middle].address <= address)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

const char *kallsyms_index_find(const struct kallsyms_index *index, uint64_t floor, uint64_t address)
{
	for (size_t i = count_up_to(index, address); i-- && index->symbols[i].address >= floor;) {
		const char *name = index->names + index->symbols[i].name;

		if (*name != '[')
			return strcmp(name, END_OF_TEXT) ? name : NULL;
	}
	return NULL;
}

bool kallsyms_index_has(const struct kallsyms_index *index, uint64_t address, const char *name)
{
	for (size_t i = count_up_to(index, address); i-- && index->symbols[i].address == address;)
		if (!strcmp(index->names + index->symbols[i].name, name))
			return true;
	return false;
}
