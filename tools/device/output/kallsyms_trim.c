// SPDX-License-Identifier: GPL-2.0
/*
 * Trims the copy of kallsyms. A symbol has no size, and reaches to the next one. So for each
 * sampled block of code, this keeps the symbols in it and the nearest one on either side.
 * It keeps all those of a sampled module, because reports match them against the module's file.
 */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driver/uapi/abi.h"
#include "tools/device/os/files.h"
#include "tools/device/os/text.h"
#include "tools/device/output/kallsyms_trim.h"

#define BLOCK_BITS	8
#define SET_BITS	13
/* If more blocks are sampled, the copy stays whole. */
#define MAX_BLOCKS	(3U << SET_BITS >> 2)
#define LONGEST_LINE	1024

/* A hash set of the sampled blocks' numbers. Trimming sorts them to its front. */
static uint64_t blocks[1 << SET_BITS];
static unsigned int block_count;
static bool is_wanted;

/* The lowest and the highest symbol between two sampled blocks. */
struct gap {
	uint64_t first, last;
	unsigned int last_module;	/* by module_of() */
};

/* Hashes of the sampled modules' names. A collision only keeps another module too. */
static bool sampled_modules[1024];

void kallsyms_trim_begin(void)
{
	if (block_count)
		memset(blocks, 0, sizeof(blocks));
	block_count = 0;
	is_wanted = true;
}

void kallsyms_trim_keep(uint64_t address)
{
	uint64_t block = address >> BLOCK_BITS;
	unsigned int at = (uint32_t)block * 0x9e3779b1 >> (32 - SET_BITS);

	while (blocks[at] && blocks[at] != block)
		at = (at + 1) % ARRAY_SIZE(blocks);
	if (blocks[at] == block || !is_wanted)
		return;
	blocks[at] = block;
	is_wanted = ++block_count < MAX_BLOCKS;
}

/* Puts the free slots, which hold 0, last. */
static int compare_blocks(const void *first, const void *second)
{
	uint64_t a = *(const uint64_t *)first - 1, b = *(const uint64_t *)second - 1;

	return (a > b) - (a < b);
}

/* Returns NULL for an address in a sampled block. */
static struct gap *gap_of(struct gap *gaps, uint64_t address)
{
	unsigned int low = 0, high = block_count;

	while (low < high) {
		unsigned int middle = (low + high) / 2;

		if (blocks[middle] <= address >> BLOCK_BITS)
			low = middle + 1;
		else
			high = middle;
	}
	return low && blocks[low - 1] == address >> BLOCK_BITS ? NULL : &gaps[low];
}

/* Parses "ADDRESS TYPE NAME". Returns NULL for ARM's mapping symbols, which readers ignore. */
static const char *parse_symbol(const char *line, uint64_t *address)
{
	char *rest;

	*address = strtoull(line, &rest, 16);
	return *address && strnlen(rest, 4) == 4 && rest[3] != '$' ? rest + 3 : NULL;
}

/* Readers find where the kernel was loaded, and where its code ends, by these. */
static bool is_landmark(const char *name)
{
	static const char *const names[] = { "schedule\n", "_text\n", "_stext\n", "_etext\n" };

	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		if (!strcmp(name, names[i]))
			return true;
	return false;
}

/* A module's symbol ends with a tab and the module's name. Returns 0 for the kernel's own. */
static unsigned int module_of(const char *line)
{
	const char *name = strchr(line, '\t');
	uint32_t hash = 0;

	while (name && *name)
		hash = 31 * hash + (unsigned char)*name++;
	return name ? 1 + hash % (ARRAY_SIZE(sampled_modules) - 1) : 0;
}

static void find_gaps(FILE *whole, struct gap *gaps)
{
	char line[LONGEST_LINE];
	uint64_t address;

	memset(sampled_modules, 0, sizeof(sampled_modules));
	while (fgets(line, sizeof(line), whole)) {
		struct gap *gap;

		if (!parse_symbol(line, &address))
			continue;
		gap = gap_of(gaps, address);
		if (!gap) {
			sampled_modules[module_of(line)] = true;
			continue;
		}
		if (!gap->first || address < gap->first)
			gap->first = address;
		if (address > gap->last) {
			gap->last = address;
			gap->last_module = module_of(line);
		}
	}
	/* A block can begin within the last symbol before it. */
	for (unsigned int i = 0; i < block_count; i++)
		sampled_modules[gaps[i].last_module] = true;
	sampled_modules[0] = false;
}

static bool is_needed(const char *line, struct gap *gaps)
{
	uint64_t address;
	const char *name = parse_symbol(line, &address);
	const struct gap *gap = gap_of(gaps, address);

	if (!name)
		return after_prefix(line, OP_KALLSYMS_MODULE);
	return !gap || address == gap->first || address == gap->last || is_landmark(name) ||
	       sampled_modules[module_of(line)];
}

static bool copy_needed(FILE *whole, int draft, struct gap *gaps)
{
	char line[LONGEST_LINE];

	find_gaps(whole, gaps);
	if (ferror(whole) || fseek(whole, 0, SEEK_SET))
		return false;
	while (fgets(line, sizeof(line), whole))
		if (is_needed(line, gaps) && write_fully(draft, line, strlen(line)) != strlen(line))
			return false;
	return !ferror(whole);
}

void kallsyms_trim(int dir)
{
	int fd = is_wanted ? open_plain_file(dir, OP_KALLSYMS_FILE, O_RDONLY) : -1;
	FILE *whole = fd < 0 ? NULL : fdopen(fd, "r");
	struct gap *gaps;
	int draft;

	is_wanted = false;
	if (!whole) {
		close_fd(&fd);
		return;
	}
	qsort(blocks, ARRAY_SIZE(blocks), sizeof(*blocks), compare_blocks);
	gaps = calloc(block_count + 1, sizeof(*gaps));
	draft = gaps ? draft_begin(dir, OP_KALLSYMS_FILE) : -1;
	if (draft >= 0)
		draft_end(dir, OP_KALLSYMS_FILE, draft, copy_needed(whole, draft, gaps));
	free(gaps);
	fclose(whole);
}
