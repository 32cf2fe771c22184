// SPDX-License-Identifier: GPL-2.0
/*
 * Reads the list of functions in Go's pclntab. The table starts with a magic number for
 * its layout. The list is sorted, and pairs each function's address with the offset of
 * its description; one more address ends the last function.
 */
#include "tools/lib/elf/go_symbols.h"

#define MAGIC_1_2	0xfffffffb
#define MAGIC_1_16	0xfffffffa
#define MAGIC_1_18	0xfffffff0
#define MAGIC_1_20	0xfffffff1
/* The header's offsets of the units, the files and the line tables, which we do not need. */
#define UNUSED_OFFSETS	3

struct go_table {
	uint64_t count;
	uint64_t text;			/* the list's addresses are relative to this */
	unsigned int field_size;	/* of an address or an offset in the list */
	struct op_cursor list, descriptions, names;
};

static uint64_t take_number(struct op_cursor *bytes, unsigned int size)
{
	return size == 8 ? op_u64(bytes) : op_u32(bytes);
}

static struct op_cursor skip(struct op_cursor bytes, uint64_t offset)
{
	op_take(&bytes, offset);
	return bytes;
}

static bool read_header(struct op_cursor start, struct go_table *table)
{
	struct op_cursor bytes = start;
	uint32_t magic = op_u32(&bytes);
	bool relative = magic == MAGIC_1_18 || magic == MAGIC_1_20;
	unsigned int word;

	if ((!relative && magic != MAGIC_1_16 && magic != MAGIC_1_2) || op_u16(&bytes) ||
	    !op_u8(&bytes))
		return false;
	word = op_u8(&bytes);
	if (word != 4 && word != 8)
		return false;
	*table = (struct go_table){ take_number(&bytes, word), .field_size = relative ? 4 : word };
	if (magic == MAGIC_1_2) {
		table->list = bytes;
		table->descriptions = start;
		table->names = start;
		return true;
	}
	take_number(&bytes, word);	/* the number of source files */
	if (relative)
		table->text = take_number(&bytes, word);
	table->names = skip(start, take_number(&bytes, word));
	op_take(&bytes, (uint64_t)UNUSED_OFFSETS * word);
	table->list = skip(start, take_number(&bytes, word));
	table->descriptions = table->list;
	return !bytes.failed;
}

/* A description repeats its function's address, which tells a real table from chance bytes. */
static bool add_functions(const struct op_elf *file, struct go_table table,
			  struct op_symtab *symtab)
{
	unsigned int size = table.field_size;
	uint64_t start = take_number(&table.list, size), end;
	size_t before = symtab->symbols.count;

	if (!op_elf_code_segment(file, table.text + start))
		return false;
	for (; table.count; table.count--, start = end) {
		struct op_cursor about = skip(table.descriptions, take_number(&table.list, size));
		bool repeats_address = take_number(&about, size) == start;
		struct op_cursor name = skip(table.names, op_u32(&about));
		struct op_symbol symbol = { .raw_name = op_string(&name), .rank = OP_RANK_LOCAL };

		end = take_number(&table.list, size);
		if (!repeats_address || end < start || table.list.failed || name.failed) {
			symtab->symbols.count = before;
			return false;
		}
		symbol.start = table.text + start;
		symbol.size = end - start;
		if (symbol.size && symbol.raw_name[0])
			op_push(&symtab->symbols) = symbol;
	}
	return symtab->symbols.count > before;
}

static bool add_table_at(const struct op_elf *file, struct op_cursor bytes,
			 struct op_symtab *symtab)
{
	struct go_table table;

	return read_header(bytes, &table) && add_functions(file, table, symtab);
}

/* Go's linker puts its own build id in a note whose owner is "Go". */
static bool has_go_note(const struct op_elf *file)
{
	static const char owner[] = "Go\0";
	GElf_Phdr segment;

	for (int i = 0; gelf_getphdr(file->elf, i, &segment); i++) {
		struct op_cursor notes = op_elf_bytes(file, segment.p_vaddr);

		if (segment.p_type == PT_NOTE && notes.left &&
		    memmem(notes.at, op_min(notes.left, segment.p_filesz), owner, sizeof(owner)))
			return true;
	}
	return false;
}

void op_go_add_symbols(const struct op_elf *file, struct op_symtab *symtab)
{
	if (add_table_at(file, op_elf_section_bytes(file, ".gopclntab").bytes, symtab) ||
	    !has_go_note(file))
		return;
	/* A position-independent program has the table among its other data, so scan for it. */
	for (size_t i = 0; i < file->segments.count; i++) {
		struct op_cursor bytes = op_elf_bytes(file, file->segments.at[i].p_vaddr);

		for (; bytes.left; op_take(&bytes, sizeof(uint32_t))) {
			if (add_table_at(file, bytes, symtab))
				return;
		}
	}
}
