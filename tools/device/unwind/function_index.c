// SPDX-License-Identifier: GPL-2.0
/* Sorts a file's function symbols by address, and searches them. */
#include <stdlib.h>
#include <sys/param.h>

#include "tools/device/unwind/function_index.h"

/* A larger table is not indexed, to spare the board's memory. The file then counts as stripped. */
#define MAX_SYMBOLS	65536
/* Sorting costs as much as this many searches, and most files get fewer. */
#define UNSORTED_SEARCHES	32

struct indexed_function {
	uint32_t start, size, name;
};

static int compare_starts(const void *first, const void *second)
{
	const struct indexed_function *a = first, *b = second;

	if (a->start != b->start)
		return a->start < b->start ? -1 : 1;
	return (a->size > b->size) - (a->size < b->size);
}

static void build(struct function_index *index, const struct elf_image *image)
{
	size_t symbol_size = image->is_64_bit ? sizeof(Elf64_Sym) : sizeof(Elf32_Sym);
	Elf64_Shdr symbols, names;
	struct op_cursor table;
	Elf64_Sym symbol;

	index->is_built = true;
	if ((!elf_image_find_section(image, ".symtab", &symbols) &&
	     !elf_image_find_section(image, ".dynsym", &symbols)) ||
	    !elf_image_section(image, symbols.sh_link, &names))
		return;
	table = elf_image_range(image, symbols.sh_offset, symbols.sh_size);
	index->names = elf_image_range(image, names.sh_offset, names.sh_size);
	if (table.left >= symbol_size && table.left / symbol_size <= MAX_SYMBOLS)
		index->functions = calloc(table.left / symbol_size, sizeof(*index->functions));
	if (!index->functions)
		return;
	while (elf_image_next_symbol(image, &table, &symbol)) {
		unsigned int type = ELF64_ST_TYPE(symbol.st_info);

		if ((type == STT_FUNC || type == STT_GNU_IFUNC) && symbol.st_shndx != SHN_UNDEF &&
		    (symbol.st_value | symbol.st_size) <= UINT32_MAX)
			index->functions[index->count++] = (struct indexed_function){
				symbol.st_value & ~index->mode_bit, symbol.st_size, symbol.st_name,
			};
	}
}

static struct neighbours search_all(const struct function_index *index, uint32_t address)
{
	const struct indexed_function *at = index->functions;
	struct neighbours found = {};

	for (size_t left = index->count; left; left--, at++) {
		if (at->start <= address && (!found.before || compare_starts(at, found.before) > 0))
			found.before = at;
		else if (at->start > address && (!found.after || at->start < found.after->start))
			found.after = at;
	}
	return found;
}

static struct neighbours search_sorted(const struct function_index *index, uint64_t address)
{
	size_t after = 0;

	for (size_t end = index->count; after < end;) {
		size_t middle = after + (end - after) / 2;

		if (index->functions[middle].start <= address)
			after = middle + 1;
		else
			end = middle;
	}
	return (struct neighbours){
		after ? &index->functions[after - 1] : NULL,
		after < index->count ? &index->functions[after] : NULL,
	};
}

static struct neighbours search(struct function_index *index, uint64_t address)
{
	struct neighbours *last = &index->last_found;

	if (index->searches && (!last->before || last->before->start <= address) &&
	    (!last->after || address < last->after->start))
		return *last;
	if (index->searches < UNSORTED_SEARCHES && ++index->searches == UNSORTED_SEARCHES && index->count)
		qsort(index->functions, index->count, sizeof(*index->functions), compare_starts);
	if (index->searches < UNSORTED_SEARCHES)
		*last = search_all(index, MIN(address, UINT32_MAX));
	else
		*last = search_sorted(index, address);
	return *last;
}

bool function_index_find(struct function_index *index, const struct elf_image *image,
			 uint64_t address, struct op_function *function)
{
	const struct indexed_function *found;
	struct neighbours neighbours;
	struct op_cursor name;

	if (!index->is_built)
		build(index, image);
	neighbours = search(index, address);
	found = neighbours.before;
	if (!found)
		return false;
	name = index->names;
	op_take(&name, found->name);
	*function = (struct op_function){
		found->start, found->size, op_string(&name), .size_is_limit = !found->size,
	};
	/* A function written in assembly may have no size. It ends before the next one, at most. */
	if (!found->size && neighbours.after)
		function->size = neighbours.after->start - found->start;
	return address - function->start < function->size;
}

void function_index_free(struct function_index *index)
{
	free(index->functions);
}
