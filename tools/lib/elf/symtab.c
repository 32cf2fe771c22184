// SPDX-License-Identifier: GPL-2.0
/* Sorts a symbol table, resolves aliases and missing sizes, and looks addresses up. */
#include "tools/lib/elf/symtab.h"

#include <stdlib.h>
#include <string.h>

#include "tools/lib/elf/demangle.h"

/*
 * A symbol may contain others, so a lookup tries this many that start at or before its
 * address.
 */
#define MAX_NESTED	16
#define MIN_INDEXED	16

/*
 * Sorts by address and then puts the preferred alias first. The preferences are
 * perf's, so that our reports and perf's use the same names.
 */
static int compare_symbols(const void *first, const void *second)
{
	const struct op_symbol *a = first, *b = second;

	return op_compare(a->start, b->start) ?:
	       op_compare(b->rank >= OP_RANK_RECORDED, a->rank >= OP_RANK_RECORDED) ?:
	       op_compare(a->size_is_limit, b->size_is_limit) ?:
	       op_compare(b->rank, a->rank) ?:
	       op_compare(strspn(a->raw_name, "_"), strspn(b->raw_name, "_")) ?:
	       op_compare(strlen(b->raw_name), strlen(a->raw_name));
}

static bool contains(const struct op_symbol *symbol, uint64_t address)
{
	return address - symbol->start < symbol->size;
}

/* Whether @symbol is only an alias of @previous, or a label without a size inside it. */
static bool adds_nothing(const struct op_symbol *symbol, const struct op_symbol *previous)
{
	return symbol->start == previous->start ||
	       (symbol->size_is_limit && symbol->rank < OP_RANK_RECORDED &&
		!previous->size_is_limit && contains(previous, symbol->start));
}

/* kallsyms, the largest table, comes in order of address. Then only its aliases need sorting. */
static void sort_symbols(struct op_symbol *symbols, size_t count)
{
	for (size_t i = 1; i < count; i++) {
		if (symbols[i].start < symbols[i - 1].start) {
			op_sort(symbols, count, sizeof(*symbols), compare_symbols);
			return;
		}
	}
	for (size_t first = 0, end = 1; first < count; first = end++) {
		while (end < count && symbols[end].start == symbols[first].start)
			end++;
		if (end - first > 1)
			op_sort(symbols + first, end - first, sizeof(*symbols), compare_symbols);
	}
}

void op_symtab_finish(struct op_symtab *symtab)
{
	struct op_symbol *symbols = symtab->symbols.at;
	size_t kept = 0;

	sort_symbols(symbols, symtab->symbols.count);
	for (size_t i = 0; i < symtab->symbols.count; i++) {
		struct op_symbol *previous = kept ? &symbols[kept - 1] : NULL;

		if (previous && adds_nothing(&symbols[i], previous))
			continue;
		if (previous && previous->size_is_limit)
			previous->size = op_min(previous->size, symbols[i].start - previous->start);
		symbols[kept++] = symbols[i];
	}
	symtab->symbols.count = kept;
	op_symtab_index(symtab);
}

static void mark_nested(struct op_symbol *symbols, size_t count)
{
	uint64_t covered = 0;

	for (size_t i = 0; i < count; i++) {
		symbols[i].nested = symbols[i].start < covered || covered == UINT64_MAX;
		covered = op_max(covered, op_add_capped(symbols[i].start, symbols[i].size));
	}
}

void op_symtab_index(struct op_symtab *symtab)
{
	struct op_symbol *symbols = symtab->symbols.at;
	size_t count = symtab->symbols.count, slice = 0;
	uint64_t span;

	mark_nested(symbols, count);
	symtab->slices = 0;
	symtab->shift = 0;
	if (count < MIN_INDEXED || count > UINT32_MAX)
		return;
	span = symbols[count - 1].start - symbols[0].start;
	while (span >> symtab->shift >= count)
		symtab->shift++;
	symtab->slices = (span >> symtab->shift) + 1;
	symtab->before_slice = op_resize(symtab->before_slice, symtab->slices + 1, sizeof(uint32_t));
	for (size_t i = 0; i < count; i++) {
		while (slice <= (symbols[i].start - symbols[0].start) >> symtab->shift)
			symtab->before_slice[slice++] = i;
	}
	symtab->before_slice[symtab->slices] = count;
}

/* A binary search of a whole large table would miss the CPU's cache at most of its steps. */
static size_t count_up_to(const struct op_symtab *symtab, uint64_t address)
{
	const struct op_symbol *symbols = symtab->symbols.at;
	size_t first = 0, end = symtab->symbols.count;

	if (!end || address < symbols[0].start)
		return 0;
	if (symtab->slices) {
		size_t slice = op_min((address - symbols[0].start) >> symtab->shift,
				      symtab->slices - 1);

		first = symtab->before_slice[slice];
		end = symtab->before_slice[slice + 1];
		/* The answer is often the symbol before the slice, which the search does not touch. */
		__builtin_prefetch(&symbols[first - !!first]);
	}
	return first + op_count_up_to(symbols + first, end - first, sizeof(*symbols), address);
}

struct op_symbol *op_symtab_find(const struct op_symtab *symtab, uint64_t address)
{
	struct op_symbol *symbols = symtab->symbols.at;
	size_t end = count_up_to(symtab, address);

	for (size_t back = 1; back <= op_min(end, MAX_NESTED); back++) {
		if (contains(&symbols[end - back], address))
			return &symbols[end - back];
		if (!symbols[end - back].nested)
			break;
	}
	return NULL;
}

void op_symtab_free(struct op_symtab *symtab)
{
	for (size_t i = 0; i < symtab->symbols.count; i++)
		free(symtab->symbols.at[i].demangled);
	free(symtab->symbols.at);
	free(symtab->before_slice);
	*symtab = (struct op_symtab){};
}

const char *op_symbol_name(struct op_symbol *symbol)
{
	if (!symbol->demangled)
		symbol->demangled = op_demangle(symbol->raw_name);
	return symbol->demangled ?: symbol->raw_name;
}
