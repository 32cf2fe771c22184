// SPDX-License-Identifier: GPL-2.0
/*
 * Looks up generated code by address. With times, the entries are sorted by time, and the last
 * one before the sample wins. Without, they are sorted by name, so that the different names of
 * an address can be listed without visiting every entry that repeats one.
 */
#include "tools/lib/symbols/jit_table.h"

#include <stdlib.h>
#include <string.h>

#define MAX_NAMES_SHOWN	3

void op_jit_table_add(struct op_jit_table *table, uint64_t time, uint64_t start, uint64_t size,
		      const char *name)
{
	struct op_jit_entry entry = {
		time,
		{ .start = start, .size = size, .raw_name = name, .rank = OP_RANK_RECORDED },
		table->entries.count,
	};

	if (size)
		op_push(&table->entries) = entry;
}

static int compare_times(const void *first, const void *second)
{
	const struct op_jit_entry *a = first, *b = second;

	return op_compare(a->time, b->time) ?: op_compare(a->order, b->order);
}

/* Lookups go from the last entry to the first, so this gives them the names in ascending order. */
static int compare_names(const void *first, const void *second)
{
	const struct op_jit_entry *a = first, *b = second;

	return strcmp(b->symbol.raw_name, a->symbol.raw_name) ?:
	       op_compare(a->symbol.start, b->symbol.start) ?:
	       op_compare(a->symbol.size, b->symbol.size);
}

/* Afterwards, an entry's `order` is the number of entries before the first of its name. */
static void sort_by_name(struct op_jit_table *table)
{
	struct op_jit_entry *entries = table->entries.at;
	size_t kept = 0;

	for (size_t i = 0; i < table->entries.count; i++) {
		if (entries[i].symbol.raw_name)
			entries[kept++] = entries[i];
	}
	table->entries.count = kept;
	op_sort(entries, kept, sizeof(*entries), compare_names);
	for (size_t i = 0; i < kept; i++) {
		bool repeats = i && entries[i].symbol.raw_name == entries[i - 1].symbol.raw_name;

		entries[i].order = repeats ? entries[i - 1].order : i;
	}
}

void op_jit_table_finish(struct op_jit_table *table, bool is_timed)
{
	struct op_range *ranges;

	table->is_timed = is_timed;
	if (is_timed)
		op_sort(table->entries.at, table->entries.count, sizeof(*table->entries.at),
			compare_times);
	else
		sort_by_name(table);
	ranges = op_alloc(table->entries.count + 1, sizeof(*ranges));
	for (size_t i = 0; i < table->entries.count; i++) {
		const struct op_symbol *symbol = &table->entries.at[i].symbol;

		ranges[i].start = symbol->start;
		ranges[i].end = op_add_capped(symbol->start, symbol->size);
	}
	op_range_index_build(&table->index, ranges, table->entries.count);
	free(ranges);
}

static void free_symbol(void *symbol)
{
	free(((struct op_symbol *)symbol)->demangled);
	free(symbol);
}

void op_jit_table_free(struct op_jit_table *table)
{
	for (size_t i = 0; i < table->entries.count; i++)
		free(table->entries.at[i].symbol.demangled);
	free(table->entries.at);
	op_range_index_free(&table->index);
	op_hash_clear(&table->ambiguous, free_symbol);
}

/* The last of the first @count entries that holds @address, or NULL. */
static struct op_jit_entry *last_entry(const struct op_jit_table *table, uint64_t address,
				       size_t count)
{
	size_t number = op_range_index_find(&table->index, address, count);

	return number ? &table->entries.at[number - 1] : NULL;
}

bool op_jit_table_covers(const struct op_jit_table *table, uint64_t address)
{
	return last_entry(table, address, table->entries.count);
}

static struct op_symbol *ambiguous_symbol(struct op_jit_table *table, uint64_t address,
					  struct op_jit_entry *first, struct op_strings *strings)
{
	char *list = op_format("[ambiguous] %s", op_symbol_name(&first->symbol));
	struct op_jit_entry *entry = last_entry(table, address, first->order);
	struct op_symbol *symbol;
	const char *name;

	for (int shown = 1; entry && shown <= MAX_NAMES_SHOWN; shown++) {
		char *longer = op_format("%s | %s", list, shown < MAX_NAMES_SHOWN ?
					 op_symbol_name(&entry->symbol) : "...");

		free(list);
		list = longer;
		entry = last_entry(table, address, entry->order);
	}
	name = op_intern_owned(strings, list);
	symbol = op_hash_get(&table->ambiguous, (uintptr_t)name);
	if (!symbol) {
		symbol = op_alloc(1, sizeof(*symbol));
		symbol->start = first->symbol.start;
		symbol->size = first->symbol.size;
		symbol->raw_name = name;
		op_hash_put(&table->ambiguous, (uintptr_t)name, symbol);
	}
	return symbol;
}

struct op_symbol *op_jit_table_find(struct op_jit_table *table, uint64_t address, uint64_t time,
				    struct op_strings *strings, bool *is_ambiguous)
{
	size_t count = table->entries.count;
	struct op_jit_entry *entry;

	if (table->is_timed)
		count = op_count_up_to(table->entries.at, count, sizeof(*entry), time);
	entry = last_entry(table, address, count);
	if (!entry || !entry->symbol.raw_name)
		return NULL;
	*is_ambiguous = !table->is_timed && last_entry(table, address, entry->order);
	return *is_ambiguous ? ambiguous_symbol(table, address, entry, strings) : &entry->symbol;
}
