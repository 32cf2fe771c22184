// SPDX-License-Identifier: GPL-2.0
/* Parses kallsyms text, and estimates the sizes of its symbols. */
#include "tools/lib/symbols/kallsyms.h"

#include <stdlib.h>
#include <string.h>

#include "tools/lib/base/file.h"

#define PAGE_BYTES	4096ULL
#define BLANKS		" \t"

static bool parse_line(char *line, struct op_kallsyms_entry *entry)
{
	char *rest, *end, *address = strtok_r(line, BLANKS, &rest);
	const char *type = strtok_r(NULL, BLANKS, &rest);

	entry->name = strtok_r(NULL, BLANKS, &rest);
	entry->module = strtok_r(NULL, BLANKS, &rest);
	if (!entry->name || type[1] || entry->name[0] == '$')
		return false;
	entry->type = type[0];
	entry->address = strtoull(address, &end, 16);
	return entry->address && !*end;
}

void op_kallsyms_parse(struct op_kallsyms *kallsyms, char *text)
{
	struct op_kallsyms_entry entry;
	char *line;

	kallsyms->text = text;
	while ((line = op_next_line(&text))) {
		if (*line && parse_line(line, &entry))
			op_push(&kallsyms->entries) = entry;
	}
	op_sort(kallsyms->entries.at, kallsyms->entries.count, sizeof(entry), op_compare_keys);
}

void op_kallsyms_free(struct op_kallsyms *kallsyms)
{
	free(kallsyms->text);
	free(kallsyms->entries.at);
	*kallsyms = (struct op_kallsyms){};
}

uint64_t op_kallsyms_address(const struct op_kallsyms *kallsyms, const char *name)
{
	for (size_t i = 0; i < kallsyms->entries.count; i++) {
		const struct op_kallsyms_entry *entry = &kallsyms->entries.at[i];

		if (!entry->module && !strcmp(entry->name, name))
			return entry->address;
	}
	return 0;
}

static bool is_in(const struct op_kallsyms_entry *entry, const char *module)
{
	return entry->module && module ? !strcmp(entry->module, module) : entry->module == module;
}

static bool is_code(const struct op_kallsyms_entry *entry)
{
	/* _etext and _einittext only mark the end of code, and must not name what follows. */
	return strchr("TtWw", entry->type) && strcmp(entry->name, "_etext") &&
	       strcmp(entry->name, "_einittext");
}

static size_t count_up_to(const struct op_kallsyms *kallsyms, uint64_t address)
{
	return op_count_up_to(kallsyms->entries.at, kallsyms->entries.count,
			      sizeof(*kallsyms->entries.at), address);
}

/*
 * kallsyms gives no sizes, so a symbol reaches to the next one. The last symbol of the
 * kernel or of a module reaches at most to the end of the page after its own.
 */
static uint64_t size_of(const struct op_kallsyms *kallsyms, const struct op_kallsyms_entry *entry)
{
	uint64_t size = 2 * PAGE_BYTES - entry->address % PAGE_BYTES;
	size_t after = count_up_to(kallsyms, entry->address);
	const struct op_kallsyms_entry *next;

	if (after == kallsyms->entries.count)
		return size;
	next = &kallsyms->entries.at[after];
	return op_min(next->address - entry->address,
		      is_in(next, entry->module) ? UINT64_MAX : size);
}

const struct op_kallsyms_entry *op_kallsyms_find(const struct op_kallsyms *kallsyms,
						 uint64_t address)
{
	size_t after = count_up_to(kallsyms, address);
	const struct op_kallsyms_entry *entry = after ? &kallsyms->entries.at[after - 1] : NULL;

	if (!entry || !is_code(entry) || address - entry->address >= size_of(kallsyms, entry))
		return NULL;
	return entry;
}

uint64_t op_kallsyms_add_symbols(const struct op_kallsyms *kallsyms, const char *module,
				 struct op_symtab *symtab)
{
	uint64_t base = 0;

	for (size_t i = 0; i < kallsyms->entries.count; i++) {
		const struct op_kallsyms_entry *entry = &kallsyms->entries.at[i];

		if (!is_in(entry, module) || !is_code(entry))
			continue;
		if (module && !base)
			base = entry->address & ~(PAGE_BYTES - 1);
		op_push(&symtab->symbols) = (struct op_symbol){
			.start = entry->address - base,
			.size = size_of(kallsyms, entry),
			.raw_name = entry->name,
			.rank = entry->type == 'T' ? OP_RANK_GLOBAL :
				entry->type == 't' ? OP_RANK_LOCAL : OP_RANK_WEAK,
		};
	}
	return base;
}
