// SPDX-License-Identifier: GPL-2.0
/* Parses kallsyms text, and estimates the sizes of its symbols. */
#include "tools/lib/symbols/kallsyms.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "tools/lib/base/file.h"

#define PAGE_BYTES	4096ULL
#define BLANKS		" \t"

/* Modules whose names collide take the next free key. */
static uint64_t key_of(const struct op_kallsyms *kallsyms, const char *name)
{
	const struct op_kallsyms_module *module;
	uint64_t key = 0;

	for (const char *letter = name; *letter; letter++)
		key = op_hash_mix(key, *letter);
	while ((module = op_hash_get(&kallsyms->modules, key)) && strcmp(module->name, name))
		key++;
	return key;
}

struct op_kallsyms_module *op_kallsyms_module(const struct op_kallsyms *kallsyms, const char *name)
{
	return op_hash_get(&kallsyms->modules, key_of(kallsyms, name));
}

static struct op_kallsyms_module *add_module(struct op_kallsyms *kallsyms, const char *name)
{
	struct op_kallsyms_module *module = op_kallsyms_module(kallsyms, name);

	if (module)
		return module;
	module = op_alloc(1, sizeof(*module));
	module->name = op_format("%s", name);
	if (!strcmp(name, "[bpf]"))
		module->kind = OP_KALLSYMS_BPF;
	else if (op_starts_with(name, "[__builtin__"))
		module->kind = OP_KALLSYMS_PAGES;
	op_hash_put(&kallsyms->modules, key_of(kallsyms, name), module);
	return module;
}

static struct op_build_id parse_build_id(const char *hex)
{
	uint8_t bytes[OP_BUILD_ID_MAX];
	size_t size = 0;

	for (; size < sizeof(bytes) && hex[0] && hex[1]; hex += 2)
		bytes[size++] = strtoul((char[]){ hex[0], hex[1], '\0' }, NULL, 16);
	return op_build_id(bytes, size);
}

/* Takes what follows OP_KALLSYMS_MODULE. */
static void parse_module_line(struct op_kallsyms *kallsyms, char *line)
{
	char *rest, *name = op_format("[%s]", strtok_r(line, BLANKS, &rest) ?: "");
	struct op_kallsyms_module *module = add_module(kallsyms, name);
	uint64_t start = strtoull(rest, &rest, 16), size = strtoull(rest, &rest, 16);
	struct op_build_id id = parse_build_id(rest + strspn(rest, BLANKS));

	free(name);
	/* sysfs lacks the id early in a load and late in an unload. */
	if (!id.size)
		id = module->build_id;
	if (module->text.start && module->text.start != start)
		module->was_reloaded = true;
	if (module->build_id.size && !op_build_id_equal(&module->build_id, &id))
		module->was_reloaded = true;
	module->text = (struct op_range){ start, op_add_capped(start, size) };
	module->build_id = id;
}

/* Ends the field that reaches to @end, and returns the next, or "". NULL if it goes on there. */
static char *next_field(char *end)
{
	if (*end && !isblank((unsigned char)*end))
		return NULL;
	while (isblank((unsigned char)*end))
		*end++ = '\0';
	return end;
}

/* Returns where the number ends. strtoull() is several times slower, and there are many lines. */
static char *parse_address(char *text, uint64_t *address)
{
	uint64_t value = 0;

	if (text[0] == '0' && tolower((unsigned char)text[1]) == 'x')
		text += 2;
	/* The low four bits of a letter count from 1, and only letters have bit 6. */
	for (; isxdigit((unsigned char)*text) && !(value >> 60); text++)
		value = value << 4 | ((*text & 0xf) + 9 * (*text >> 6));
	*address = value;
	return text;
}

/* Takes "ADDRESS TYPE NAME", which "[MODULE]" may follow. */
static void parse_symbol_line(struct op_kallsyms *kallsyms, char *line)
{
	uint64_t address;
	char *type = next_field(parse_address(line, &address));
	char *name = type && *type ? next_field(type + 1) : NULL, *module;

	if (!address || !name || !name[0] || name[0] == '$')
		return;
	module = next_field(name + strcspn(name, BLANKS));
	if (*module)
		next_field(module + strcspn(module, BLANKS));
	op_push(&kallsyms->entries) = (struct op_kallsyms_entry){
		address, name, *module ? add_module(kallsyms, module) : NULL, *type,
	};
}

/* The linker script marks where code ends with symbols that must not name what follows. */
static bool marks_an_end(const char *name)
{
	static const char *const marks[] = {
		"_etext", "_einittext", "_end", "__init_end", "__init_scratch_end", "__exittext_end",
	};

	if (name[0] != '_')
		return false;
	for (size_t i = 0; i < OP_COUNT(marks); i++) {
		if (!strcmp(name, marks[i]))
			return true;
	}
	return op_ends_with(name, "_text_end");
}

static bool is_code(const struct op_kallsyms_entry *entry)
{
	int type = tolower((unsigned char)entry->type);

	return (type == 't' || type == 'w') && !marks_an_end(entry->name);
}

void op_kallsyms_parse(struct op_kallsyms *kallsyms, char *text)
{
	char *line;

	kallsyms->text = text;
	while ((line = op_next_line(&text))) {
		if (op_starts_with(line, OP_KALLSYMS_MODULE))
			parse_module_line(kallsyms, line + strlen(OP_KALLSYMS_MODULE));
		else if (*line)
			parse_symbol_line(kallsyms, line);
	}
	op_sort(kallsyms->entries.at, kallsyms->entries.count, sizeof(*kallsyms->entries.at),
		op_compare_keys);
	for (size_t i = 0; i < kallsyms->entries.count; i++) {
		const struct op_kallsyms_entry *entry = &kallsyms->entries.at[i];

		if (entry->module && is_code(entry))
			op_push(&entry->module->code) = i;
	}
}

static void free_module(void *memory)
{
	struct op_kallsyms_module *module = memory;

	free((void *)module->name);
	free(module->code.at);
	free(module);
}

void op_kallsyms_free(struct op_kallsyms *kallsyms)
{
	free(kallsyms->text);
	free(kallsyms->entries.at);
	op_hash_clear(&kallsyms->modules, free_module);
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

static size_t count_up_to(const struct op_kallsyms *kallsyms, uint64_t address)
{
	return op_count_up_to(kallsyms->entries.at, kallsyms->entries.count,
			      sizeof(*kallsyms->entries.at), address);
}

/* The first entry with a higher address than @entry's, or NULL. Only an alias needs a search. */
static const struct op_kallsyms_entry *next_above(const struct op_kallsyms *kallsyms,
						  const struct op_kallsyms_entry *entry)
{
	const struct op_kallsyms_entry *end = kallsyms->entries.at + kallsyms->entries.count;
	const struct op_kallsyms_entry *next = entry + 1;

	if (next < end && next->address == entry->address)
		next = kallsyms->entries.at + count_up_to(kallsyms, entry->address);
	return next < end ? next : NULL;
}

/*
 * kallsyms gives no sizes, so a symbol reaches to the next one. Code that the kernel made lies
 * in separate allocations, with unlisted code in between. Its symbols, and the last one of the
 * kernel or of a module, reach at most to the end of the page after their own, which is a
 * guard page or data if it is not theirs.
 */
static uint64_t size_of(const struct op_kallsyms *kallsyms, const struct op_kallsyms_entry *entry)
{
	const struct op_kallsyms_module *module = entry->module;
	uint64_t limit = 2 * PAGE_BYTES - entry->address % PAGE_BYTES;
	const struct op_kallsyms_entry *next = next_above(kallsyms, entry);

	if (module && entry->address >= module->text.start && entry->address < module->text.end)
		limit = module->text.end - entry->address;
	else if (next && next->module == module && (!module || module->kind == OP_KALLSYMS_LOADED))
		limit = UINT64_MAX;
	return next ? op_min(next->address - entry->address, limit) : limit;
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

/*
 * Whether the module's lowest symbols may be those of init code, which is listed until the init
 * function returns. If the function lies in the text, as one not marked __init does, it is
 * always listed. Init code has an allocation of its own, so a guard page without symbols follows.
 */
static bool may_start_with_init_code(const struct op_kallsyms *kallsyms,
				     const struct op_kallsyms_module *module)
{
	bool has_passed_init = false;

	for (size_t i = 0; i + 1 < module->code.count; i++) {
		const struct op_kallsyms_entry *entry = &kallsyms->entries.at[module->code.at[i]];
		const struct op_kallsyms_entry *next = &kallsyms->entries.at[module->code.at[i + 1]];

		has_passed_init |= !strcmp(entry->name, "init_module");
		if (has_passed_init && next->address / PAGE_BYTES > entry->address / PAGE_BYTES + 1)
			return true;
	}
	return false;
}

/*
 * A module's lowest symbol need not be at the start of its text: init code can lie below, and
 * the first functions may have been stripped of their symbols. So the recorded map is a better
 * guide, unless the module has been loaded again since. That shows in symbols that lie in the
 * page before the map, where a guard page would be, or in none that lie inside.
 */
struct op_range op_kallsyms_module_text(const struct op_kallsyms *kallsyms,
					const struct op_kallsyms_module *module,
					struct op_range mapped)
{
	bool is_inside = false, has_moved = false;

	if (module->text.start)
		return module->text;
	for (size_t i = 0; i < module->code.count; i++) {
		const struct op_kallsyms_entry *entry = &kallsyms->entries.at[module->code.at[i]];

		is_inside |= entry->address >= mapped.start && entry->address < mapped.end;
		has_moved |= mapped.start - entry->address - 1 < PAGE_BYTES;
	}
	if (is_inside && !has_moved)
		return mapped;
	if (!module->code.count)
		return (struct op_range){ .end = UINT64_MAX };
	if (may_start_with_init_code(kallsyms, module))
		return (struct op_range){};
	return (struct op_range){
		kallsyms->entries.at[module->code.at[0]].address & ~(PAGE_BYTES - 1), UINT64_MAX,
	};
}

static void add_symbol(const struct op_kallsyms *kallsyms, const struct op_kallsyms_entry *entry,
		       struct op_range text, struct op_symtab *symtab)
{
	if (entry->address < text.start || entry->address >= text.end)
		return;
	op_push(&symtab->symbols) = (struct op_symbol){
		.start = entry->address - text.start,
		.size = op_min(size_of(kallsyms, entry), text.end - entry->address),
		.raw_name = entry->name,
		.rank = entry->type == 'T' ? OP_RANK_GLOBAL :
			entry->type == 't' ? OP_RANK_LOCAL : OP_RANK_WEAK,
	};
}

void op_kallsyms_add_symbols(const struct op_kallsyms *kallsyms,
			     const struct op_kallsyms_module *module, struct op_range text,
			     struct op_symtab *symtab)
{
	const struct op_kallsyms_entry *entries = kallsyms->entries.at;

	for (size_t i = 0; module && i < module->code.count; i++)
		add_symbol(kallsyms, &entries[module->code.at[i]], text, symtab);
	for (size_t i = 0; !module && i < kallsyms->entries.count; i++) {
		if (!entries[i].module && is_code(&entries[i]))
			add_symbol(kallsyms, &entries[i], text, symtab);
	}
}
