// SPDX-License-Identifier: GPL-2.0
/* Lists the entries of a file's unwind tables, and compares them with its symbols. */
#include "tools/lib/elf/extents.h"

#include <stdlib.h>

#include "tools/common/unwind/arm/arm_ehabi.h"
#include "tools/lib/elf/disassemble.h"

#define ARM_ALWAYS	0xe
#define WORDS_JUDGED	64

struct extent {
	uint64_t start, end;
	/* False for ARM's own table, in which the linker merges neighbours that unwind alike. */
	bool is_one_function;
};

struct extents {
	OP_VEC(struct extent) list;	/* sorted by their starts */
};

static void add_fdes(struct op_cfi_table *table, struct extents *extents)
{
	struct op_fde fde;

	for (size_t i = 0; i < table->count; i++) {
		if (op_cfi_fde_at(table, i, &fde) && fde.start + fde.size > fde.start)
			op_push(&extents->list) =
				(struct extent){ fde.start, fde.start + fde.size, true };
	}
	op_cfi_close(table);
}

static void add_dwarf_tables(const struct op_elf *file, struct extents *extents)
{
	/* Listing the entries depends only on the size of an address, so it suits any machine. */
	const struct op_machine machine = {
		.word = file->header.e_ident[EI_CLASS] == ELFCLASS64 ? 8 : 4,
	};
	struct op_section header = op_elf_segment_bytes(file, PT_GNU_EH_FRAME);
	struct op_section entries = op_elf_section_bytes(file, ".eh_frame");
	struct op_cfi_table table;

	if (!entries.bytes.left && header.bytes.left) {
		entries.address = op_cfi_eh_frame_address(&machine, header);
		entries.bytes = op_elf_bytes(file, entries.address);
	}
	if (op_cfi_open_eh_frame(&table, &machine, entries, header))
		add_fdes(&table, extents);
	if (!file->has_symtab &&
	    op_cfi_open_debug_frame(&table, &machine,
				    op_elf_section_bytes(file, ".debug_frame").bytes))
		add_fdes(&table, extents);
}

/* An entry lasts until the next. One that cannot be unwound stands for any code without tables. */
static void add_arm_table(const struct op_elf *file, struct extents *extents)
{
	struct op_section index = op_elf_segment_bytes(file, PT_ARM_EXIDX);
	struct op_ehabi_entry entry, next;

	for (size_t i = 0; op_ehabi_entry_at(&index, i, &entry); i++) {
		if (entry.can_unwind && op_ehabi_entry_at(&index, i + 1, &next) &&
		    entry.start < next.start)
			op_push(&extents->list) = (struct extent){ entry.start, next.start };
	}
}

static int compare_extents(const void *first, const void *second)
{
	const struct extent *a = first, *b = second;

	return op_compare(a->start, b->start) ?: op_compare(b->is_one_function, a->is_one_function);
}

/* Of entries that overlap, the result has the one that starts last, cutting the others short. */
static struct extents read_extents(const struct op_elf *file)
{
	struct extents extents = {};
	struct extent *list;
	size_t kept = 0;

	add_dwarf_tables(file, &extents);
	if (file->header.e_machine == EM_ARM)
		add_arm_table(file, &extents);
	list = extents.list.at;
	op_sort(list, extents.list.count, sizeof(*list), compare_extents);
	for (size_t i = 0; i < extents.list.count; i++) {
		if (!op_elf_code_segment(file, list[i].start) ||
		    (kept && list[i].start == list[kept - 1].start))
			continue;
		if (kept)
			list[kept - 1].end = op_min(list[kept - 1].end, list[i].start);
		list[kept++] = list[i];
	}
	extents.list.count = kept;
	return extents;
}

/* The size of the code that runs from @symbol to a return or jump that no branch has passed. */
static uint64_t reachable_size(const struct op_elf *file, const struct op_symbol *symbol)
{
	struct op_cursor code = op_elf_bytes(file, symbol->start);
	uint64_t limit = op_min(code.left, symbol->size), size = 0, furthest = 0;
	struct op_disassembler *disassembler;
	struct op_instruction instruction;
	enum op_isa isa;

	if (!op_isa_of_elf(&file->header, &isa))
		return 1;
	disassembler = op_disassembler_open(false);
	while (size < limit && op_disassemble(disassembler, symbol->thumb ? OP_ISA_THUMB : isa,
					      code.at + size, limit - size, symbol->start + size,
					      &instruction)) {
		size += instruction.size;
		if (instruction.ends_flow && size > furthest)
			break;
		if (instruction.has_target && !instruction.is_call && !instruction.ends_flow &&
		    instruction.target - symbol->start < limit)
			furthest = op_max(furthest, instruction.target - symbol->start);
	}
	op_disassembler_close(disassembler);
	return size ?: 1;
}

/* Without local symbols, the next symbol is no bound: static functions may lie before it. */
static bool has_local_symbols(const struct op_symtab *symtab)
{
	for (size_t i = 0; i < symtab->symbols.count; i++) {
		if (symtab->symbols.at[i].rank == OP_RANK_LOCAL)
			return true;
	}
	return false;
}

static bool needs_bound(const struct op_symbol *symbol)
{
	return symbol->size_is_limit && symbol->rank < OP_RANK_RECORDED;
}

static bool any_needs_bound(const struct op_symtab *symtab)
{
	for (size_t i = 0; i < symtab->symbols.count; i++) {
		if (needs_bound(&symtab->symbols.at[i]))
			return true;
	}
	return false;
}

static void bound_by_extents(const struct op_elf *file, struct op_symtab *symtab)
{
	struct extents extents = read_extents(file);
	const struct extent *list = extents.list.at;
	bool has_locals = has_local_symbols(symtab);

	for (size_t i = 0; i < symtab->symbols.count; i++) {
		struct op_symbol *symbol = &symtab->symbols.at[i];
		size_t next;

		if (!needs_bound(symbol))
			continue;
		next = op_count_up_to(list, extents.list.count, sizeof(*list), symbol->start);
		if (next < extents.list.count)
			symbol->size = op_min(symbol->size, list[next].start - symbol->start);
		if (next && list[next - 1].is_one_function && symbol->start < list[next - 1].end)
			symbol->size = op_min(symbol->size, list[next - 1].end - symbol->start);
		else if (!has_locals)
			symbol->size = reachable_size(file, symbol);
	}
	free(extents.list.at);
}

void op_bound_sizeless_symbols(const struct op_elf *file, struct op_symtab *symtab)
{
	/* Reading the extents walks all of a file's unwind tables, which is slow for a large one. */
	if (any_needs_bound(symtab))
		bound_by_extents(file, symtab);
}

/*
 * Only symbols record whether ARM code is Thumb. But most ARM instructions have the
 * condition "always" in their top four bits, and few pairs of Thumb halfwords do.
 */
static bool looks_like_thumb(const struct op_elf *file, const struct op_symbol *function)
{
	struct op_cursor code = op_elf_bytes(file, function->start);
	uint64_t words = op_min(op_min(code.left, function->size) / 4, WORDS_JUDGED), always = 0;

	for (uint64_t i = 0; i < words; i++)
		always += code.at[4 * i + 3] >> 4 == ARM_ALWAYS;
	return (function->start | function->size) % 4 || 2 * always < words;
}

static void add_nameless(const struct op_elf *file, uint64_t start, uint64_t end,
			 struct op_symtab *nameless)
{
	struct op_symbol function = { start, end - start, .nameless = true };

	if (start >= end)
		return;
	function.thumb = file->header.e_machine == EM_ARM && looks_like_thumb(file, &function);
	op_push(&nameless->symbols) = function;
}

void op_find_nameless_functions(const struct op_elf *file, const struct op_symtab *named,
				struct op_symtab *nameless)
{
	struct extents extents = read_extents(file);
	const struct op_symbol *symbols = named->symbols.at;
	uint64_t covered = 0;	/* the highest end of the symbols before `next` */
	size_t next = 0;

	for (size_t i = 0; i < extents.list.count; i++) {
		const struct extent *extent = &extents.list.at[i];

		for (; next < named->symbols.count && symbols[next].start < extent->end; next++) {
			add_nameless(file, op_max(extent->start, covered), symbols[next].start,
				     nameless);
			covered = op_max(covered, symbols[next].start + symbols[next].size);
		}
		add_nameless(file, op_max(extent->start, covered), extent->end, nameless);
	}
	op_symtab_index(nameless);
	free(extents.list.at);
}
