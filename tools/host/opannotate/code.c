// SPDX-License-Identifier: GPL-2.0
/* Indexes a binary's ARM mapping symbols and, in a module, its functions. */
#include "tools/host/opannotate/code.h"

#include <stdlib.h>

/*
 * A position is normally an address. In a module every section starts at address 0, so
 * there a position also holds the section's number, shifted left by this much.
 */
#define SECTION_SHIFT	32

/* A mapping symbol of ARM's ELF ABI: $a, $t, $x or $d, perhaps with ".anything" after it. */
struct mark {
	uint64_t position;
	char letter;
};

struct module_function {
	const char *name;
	uint64_t position, size;
};

struct code_index {
	const struct op_elf *file;
	enum op_isa isa;

	OP_VEC(struct mark) marks;	/* sorted */
	OP_VEC(struct module_function) functions;
};

static void index_symbol(struct code_index *index, const GElf_Sym *symbol, const char *name)
{
	bool is_arm = index->isa == OP_ISA_ARM || index->isa == OP_ISA_AARCH64;
	bool is_module = index->file->header.e_type == ET_REL;
	uint64_t position = symbol->st_value & ~(uint64_t)is_arm;

	if (!symbol->st_shndx || symbol->st_shndx >= SHN_LORESERVE)
		return;
	if (is_module)
		position += (uint64_t)symbol->st_shndx << SECTION_SHIFT;
	if (is_arm && name[0] == '$' && name[1] && strchr("atxd", name[1]) &&
	    (!name[2] || name[2] == '.'))
		op_push(&index->marks) = (struct mark){ position, name[1] };
	else if (is_module && GELF_ST_TYPE(symbol->st_info) == STT_FUNC)
		op_push(&index->functions) =
			(struct module_function){ name, position, symbol->st_size };
}

struct code_index *code_index_new(const struct op_image *image)
{
	struct code_index index = { .file = image->binary };
	const struct op_elf *named = image->binary->has_symtab ? image->binary :
				     image->debug ?: image->binary;
	GElf_Shdr header;
	Elf_Data *table = elf_getdata(op_elf_section(named, ".symtab", &header), NULL);
	GElf_Sym symbol;

	if (!op_isa_of_elf(&index.file->header, &index.isa))
		return NULL;
	for (int i = 0; table && gelf_getsym(table, i, &symbol); i++)
		index_symbol(&index, &symbol,
			     elf_strptr(named->elf, header.sh_link, symbol.st_name) ?: "");
	op_sort(index.marks.at, index.marks.count, sizeof(struct mark), op_compare_keys);
	return op_copy(&index, sizeof(index));
}

void code_index_free(struct code_index *index)
{
	if (!index)
		return;
	free(index->marks.at);
	free(index->functions.at);
	free(index);
}

/* Looks the function up by name, since only the kernel knows where it put a module's sections. */
static void find_in_module(const struct code_index *index, const struct op_symbol *symbol,
			   struct code *code)
{
	const struct module_function *found = NULL;
	const Elf_Data *section;

	for (size_t i = 0; i < index->functions.count; i++) {
		if (strcmp(index->functions.at[i].name, symbol->raw_name))
			continue;
		/* Two static functions of one name cannot be told apart. */
		if (found)
			return;
		found = &index->functions.at[i];
	}
	if (!found)
		return;
	section = elf_getdata(elf_getscn(index->file->elf, found->position >> SECTION_SHIFT), NULL);
	if (!section)
		return;
	code->position = found->position;
	code->bytes = op_cursor(section->d_buf, section->d_size, false);
	op_take(&code->bytes, (uint32_t)found->position);
	code->bytes.left = op_min(code->bytes.left, found->size ?: symbol->size);
}

bool code_find(const struct code_index *index, const struct op_symbol *symbol, struct code *code)
{
	*code = (struct code){
		.index = index,
		.position = symbol->start,
		.isa = symbol->thumb ? OP_ISA_THUMB : index->isa,
		.relocatable = index->file->header.e_type == ET_REL,
	};
	if (code->relocatable) {
		find_in_module(index, symbol, code);
	} else {
		code->bytes = op_elf_bytes(index->file, symbol->start);
		code->bytes.left = op_min(code->bytes.left, symbol->size);
	}
	return code->bytes.left;
}

struct code_run code_run_at(const struct code *code, uint64_t offset)
{
	const struct mark *marks = code->index->marks.at;
	size_t count = code->index->marks.count;
	uint64_t position = code->position + offset;
	size_t next = op_count_up_to(marks, count, sizeof(*marks), position);
	struct code_run run = { .isa = code->isa, .size = code->bytes.left - offset };

	if (next < count)
		run.size = op_min(run.size, marks[next].position - position);
	if (!next)
		return run;
	run.is_data = marks[next - 1].letter == 'd';
	if (code->index->isa == OP_ISA_ARM)
		run.isa = marks[next - 1].letter == 't' ? OP_ISA_THUMB : OP_ISA_ARM;
	return run;
}
