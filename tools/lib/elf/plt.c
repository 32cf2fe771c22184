// SPDX-License-Identifier: GPL-2.0
/*
 * Names the PLT stubs, through which an image calls other images. Linkers differ in
 * the order and size of the stubs, so each is decoded: it jumps through a slot of the
 * global offset table (GOT), and that slot's relocation has the name.
 */
#include "tools/lib/elf/plt.h"

struct plt {
	const struct op_elf *file;
	struct op_strings *names;
	struct op_symtab *symtab;
	struct op_hash names_by_slot;
	uint64_t got;			/* what %ebx holds in i386 code */
	struct op_hash indirect_names;	/* read when the first is needed */
	bool has_indirect_names;
};

/*
 * Each decoder returns the address of the GOT slot that the stub at @code jumps
 * through, or 0. Those for ARM and AArch64 also give the stub's size.
 */
static uint64_t decode_x86(const struct plt *plt, struct op_cursor code, uint64_t address)
{
	static const uint8_t endbr[] = { 0xf3, 0x0f, 0x1e }, bnd = 0xf2;
	const uint8_t *start = code.at;
	uint8_t opcode, operand;
	int64_t offset;

	if (code.left >= 4 && !memcmp(code.at, endbr, sizeof(endbr)))
		op_take(&code, 4);
	opcode = op_u8(&code);
	if (opcode == bnd)
		opcode = op_u8(&code);
	operand = op_u8(&code);
	offset = (int32_t)op_u32(&code);
	if (opcode != 0xff || code.failed)
		return 0;
	if (operand == 0xa3)				/* jmp *offset(%ebx) */
		return (uint32_t)(plt->got + offset);
	if (operand != 0x25)
		return 0;
	if (plt->file->header.e_machine == EM_386)	/* jmp *offset */
		return (uint32_t)offset;
	return address + (code.at - start) + offset;	/* jmp *offset(%rip) */
}

static uint32_t arm_immediate(uint32_t instruction)
{
	uint32_t value = instruction & 0xff, rotation = (instruction >> 8 & 0xf) * 2;

	return value >> rotation | value << (-rotation & 31);
}

static uint64_t decode_arm(struct op_cursor code, uint64_t address, uint64_t *size)
{
	const uint8_t *start = code.at;
	uint32_t instruction = op_u32(&code), slot;

	if ((instruction & 0xffff) == 0x4778) {		/* bx pc, for Thumb callers */
		instruction = op_u32(&code);
		address += 4;
	}
	if (instruction >> 12 != 0xe28fc)		/* add ip, pc, #n */
		return 0;
	slot = address + 8;
	do {
		slot += arm_immediate(instruction);
		instruction = op_u32(&code);
	} while (instruction >> 12 == 0xe28cc);		/* add ip, ip, #n */
	if (instruction >> 12 != 0xe5bcf)		/* ldr pc, [ip, #n]! */
		return 0;
	*size = code.at - start;
	return slot + (instruction & 0xfff);
}

static uint64_t decode_aarch64(struct op_cursor code, uint64_t address, uint64_t *size)
{
	uint32_t page = op_u32(&code), load = op_u32(&code);
	uint64_t pages = (page >> 5 & 0x7ffff) << 2 | (page >> 29 & 3), sign = 1 << 20;

	/* adrp x16, page; ldr x17, [x16, #n] */
	if ((page & 0x9f00001f) != 0x90000010 || (load & 0xffc003ff) != 0xf9400211)
		return 0;
	*size = 16;
	return (address & ~0xfffULL) + (((pages ^ sign) - sign) << 12) +
	       (load >> 10 & 0xfff) * 8ULL;
}

static uint64_t decode(const struct plt *plt, uint64_t address, uint64_t *size)
{
	struct op_cursor code = op_elf_bytes(plt->file, address);

	switch (plt->file->header.e_machine) {
	case EM_386:
	case EM_X86_64:
		return decode_x86(plt, code, address);
	case EM_ARM:
		return decode_arm(code, address, size);
	case EM_AARCH64:
		return decode_aarch64(code, address, size);
	default:
		return 0;
	}
}

static bool get_relocation(Elf_Data *data, int index, GElf_Rela *relocation)
{
	GElf_Rel plain;

	if (data->d_type == ELF_T_RELA)
		return gelf_getrela(data, index, relocation);
	if (!gelf_getrel(data, index, &plain))
		return false;
	*relocation = (GElf_Rela){ plain.r_offset, plain.r_info, 0 };
	return true;
}

/*
 * glibc picks a variant of some of its own functions at start-up. The relocation of
 * such a slot has no symbol, only the resolver's address, so look the name up by that.
 */
static const char *indirect_name(struct plt *plt, const GElf_Rela *relocation)
{
	const struct op_elf *file = plt->file;
	unsigned int machine = file->header.e_machine;
	struct op_cursor slot;

	if (GELF_R_TYPE(relocation->r_info) != (machine == EM_X86_64 ? R_X86_64_IRELATIVE :
						machine == EM_386    ? R_386_IRELATIVE :
						machine == EM_ARM    ? R_ARM_IRELATIVE :
								       R_AARCH64_IRELATIVE))
		return NULL;
	if (!plt->has_indirect_names)
		op_elf_indirect_names(file, &plt->indirect_names);
	plt->has_indirect_names = true;
	slot = op_elf_bytes(file, relocation->r_offset);
	return op_hash_get(&plt->indirect_names, relocation->r_addend ?: op_u32(&slot));
}

static void read_relocations(struct plt *plt, const char *section_name)
{
	Elf *elf = plt->file->elf;
	GElf_Shdr header, table_header = {};
	Elf_Scn *section = op_elf_section(plt->file, section_name, &header);
	Elf_Scn *table = section ? elf_getscn(elf, header.sh_link) : NULL;
	Elf_Data *data = elf_getdata(section, NULL), *symbols = elf_getdata(table, NULL);
	GElf_Rela relocation;
	GElf_Sym symbol;

	if (!data)
		return;
	gelf_getshdr(table, &table_header);
	for (int i = 0; get_relocation(data, i, &relocation); i++) {
		const char *name = indirect_name(plt, &relocation);

		if (!name && gelf_getsym(symbols, (int)GELF_R_SYM(relocation.r_info), &symbol))
			name = elf_strptr(elf, table_header.sh_link, symbol.st_name);
		if (name && name[0])
			op_hash_put(&plt->names_by_slot, relocation.r_offset, (void *)name);
	}
}

/* Names the stubs among the @size bytes at @start. It tries an address every @step bytes. */
static void add_stubs(const struct plt *plt, uint64_t start, uint64_t size, uint64_t step)
{
	struct op_symbol symbol = { .rank = OP_RANK_WEAK };
	uint64_t end = op_min(size, op_elf_bytes(plt->file, start).left);

	for (uint64_t offset = 0; offset < end; offset += symbol.size) {
		uint64_t stub_size = step, slot = decode(plt, start + offset, &stub_size);
		const char *name = slot ? op_hash_get(&plt->names_by_slot, slot) : NULL;

		symbol.start = start + offset;
		symbol.size = name ? stub_size : step;
		if (!name)
			continue;
		symbol.raw_name = op_intern_owned(plt->names, op_format("%s@plt", name));
		op_push(&plt->symtab->symbols) = symbol;
	}
}

static bool is_x86(const struct op_elf *file)
{
	return file->header.e_machine == EM_386 || file->header.e_machine == EM_X86_64;
}

static void add_section(const struct plt *plt, const char *name)
{
	GElf_Shdr header;

	if (op_elf_section(plt->file, name, &header))
		add_stubs(plt, header.sh_addr, header.sh_size,
			  !is_x86(plt->file) ? 4 :
			  header.sh_entsize == 8 || header.sh_addralign == 8 ? 8 : 16);
}

/* Without sections, the stubs can be anywhere in the code. Nothing else jumps through a slot. */
static void add_without_sections(struct plt *plt)
{
	const struct op_dynamic *dynamic = &plt->file->dynamic;
	Elf_Data *relocations = dynamic->plt_relocations;
	uint64_t step = is_x86(plt->file) ? 16 : 4;
	GElf_Rela relocation;
	GElf_Sym symbol;

	plt->got = dynamic->got;
	for (int i = 0; relocations && get_relocation(relocations, i, &relocation); i++) {
		const char *name = indirect_name(plt, &relocation);

		if (!name && gelf_getsym(dynamic->symbols, (int)GELF_R_SYM(relocation.r_info), &symbol))
			name = op_dynamic_name(dynamic, &symbol);
		if (name && name[0])
			op_hash_put(&plt->names_by_slot, relocation.r_offset, (void *)name);
	}
	for (size_t i = 0; plt->names_by_slot.count && i < plt->file->segments.count; i++) {
		const GElf_Phdr *segment = &plt->file->segments.at[i];

		if (segment->p_flags & PF_X)
			add_stubs(plt, (segment->p_vaddr + step - 1) & -step, segment->p_filesz, step);
	}
}

void op_plt_add_symbols(const struct op_elf *file, struct op_strings *names,
			struct op_symtab *symtab)
{
	static const char *const tables[] = { ".rela.plt", ".rel.plt", ".rela.dyn", ".rel.dyn" };
	static const char *const stubs[] = { ".plt", ".plt.sec", ".plt.got", ".iplt" };
	struct plt plt = { file, names, symtab };
	GElf_Shdr got;

	if (op_elf_section(file, ".got.plt", &got) || op_elf_section(file, ".got", &got))
		plt.got = got.sh_addr;
	for (size_t i = 0; i < OP_COUNT(tables); i++)
		read_relocations(&plt, tables[i]);
	for (size_t i = 0; i < OP_COUNT(stubs); i++)
		add_section(&plt, stubs[i]);
	if (!file->has_sections)
		add_without_sections(&plt);
	op_hash_clear(&plt.names_by_slot, NULL);
	op_hash_clear(&plt.indirect_names, NULL);
}
