// SPDX-License-Identifier: GPL-2.0
/* Reads the sections, segments and symbols of an ELF file through libelf. */
#include "tools/lib/elf/elf_file.h"

#include <elfutils/libdwelf.h>
#include <endian.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "tools/lib/base/file.h"
#include "tools/lib/elf/zstd_file.h"

static const char *section_name(const struct op_elf *file, const GElf_Shdr *header)
{
	size_t names;

	if (elf_getshdrstrndx(file->elf, &names))
		return "";
	return elf_strptr(file->elf, names, header->sh_name) ?: "";
}

/* Steps to the next section that can be read; start with NULL. */
static Elf_Scn *next_section(const struct op_elf *file, Elf_Scn *section, GElf_Shdr *header)
{
	do
		section = elf_nextscn(file->elf, section);
	while (section && !gelf_getshdr(section, header));
	return section;
}

Elf_Scn *op_elf_section(const struct op_elf *file, const char *name, GElf_Shdr *header)
{
	Elf_Scn *section = NULL;

	while ((section = next_section(file, section, header))) {
		if (!strcmp(section_name(file, header), name))
			break;
	}
	return section;
}

struct op_section op_elf_section_bytes(const struct op_elf *file, const char *name)
{
	GElf_Shdr header;
	Elf_Scn *section = op_elf_section(file, name, &header);
	const Elf_Data *data;

	if (!section && op_starts_with(name, ".debug")) {
		char *older = op_format(".z%s", name + 1);

		section = op_elf_section(file, older, &header);
		/* This fails, harmlessly, if libdw has decompressed the section already. */
		elf_compress_gnu(section, 0, 0);
		free(older);
	}
	if (!section || (header.sh_flags & SHF_COMPRESSED && elf_compress(section, 0, 0) < 0))
		return (struct op_section){};
	data = elf_getdata(section, NULL);
	if (!data || !data->d_buf)
		return (struct op_section){};
	return (struct op_section){
		op_cursor(data->d_buf, data->d_size, file->swap), header.sh_addr,
	};
}

struct op_section op_elf_segment_bytes(const struct op_elf *file, uint32_t type)
{
	struct op_section found = {};
	GElf_Phdr segment;

	for (int i = 0; gelf_getphdr(file->elf, i, &segment); i++) {
		if (segment.p_type != type)
			continue;
		found = (struct op_section){ op_elf_bytes(file, segment.p_vaddr), segment.p_vaddr };
		found.bytes.left = op_min(found.bytes.left, segment.p_filesz);
	}
	return found;
}

const GElf_Phdr *op_elf_code_segment(const struct op_elf *file, uint64_t vaddr)
{
	for (size_t i = 0; i < file->segments.count; i++) {
		const GElf_Phdr *segment = &file->segments.at[i];

		if (segment->p_flags & PF_X && vaddr - segment->p_vaddr < segment->p_memsz)
			return segment;
	}
	return NULL;
}

static void read_headers(struct op_elf *file)
{
	Elf_Scn *section = NULL;
	const void *id = NULL;
	ssize_t id_size = dwelf_elf_gnu_build_id(file->elf, &id);
	GElf_Phdr segment;
	GElf_Shdr header;

	if (id_size > 0)
		file->build_id = op_build_id(id, id_size);
	for (int i = 0; gelf_getphdr(file->elf, i, &segment); i++) {
		if (segment.p_type == PT_LOAD)
			op_push(&file->segments) = segment;
	}
	file->swap = (file->header.e_ident[EI_DATA] == ELFDATA2MSB) != (BYTE_ORDER == BIG_ENDIAN);
	file->has_code = true;
	while ((section = next_section(file, section, &header))) {
		const char *name = section_name(file, &header);

		file->has_sections = true;
		if (header.sh_type == SHT_SYMTAB)
			file->has_symtab = true;
		else if (!strcmp(name, ".debug_info") || !strcmp(name, ".zdebug_info"))
			file->has_dwarf = true;
		else if (!strcmp(name, ".text") && header.sh_type == SHT_NOBITS)
			file->has_code = false;
	}
	if (!file->has_sections)
		file->dynamic = op_dynamic_read(file->elf, file->swap);
}

/* Closes @fd. */
static struct op_elf *open_descriptor(int fd, const char *path)
{
	struct op_elf *file;
	bool good;

	if (fd < 0)
		return NULL;
	elf_version(EV_CURRENT);
	file = op_alloc(1, sizeof(*file));
	file->elf = dwelf_elf_begin(fd);
	good = file->elf && elf_kind(file->elf) == ELF_K_ELF &&
	       gelf_getehdr(file->elf, &file->header);
	/*
	 * Have libelf finish with the descriptor, so that it can be closed. For a
	 * compressed file this fails, harmlessly: that is already in memory.
	 */
	if (good)
		elf_cntl(file->elf, ELF_C_FDREAD);
	close(fd);
	if (!good) {
		op_elf_close(file);
		return NULL;
	}
	file->path = op_format("%s", path);
	read_headers(file);
	return file;
}

struct op_elf *op_elf_open(const char *path)
{
	return open_descriptor(op_unpack_zstd_file(op_open_regular(path)), path);
}

struct op_elf *op_elf_reopen(const struct op_elf *file)
{
	struct op_elf *again = op_elf_open(file->path);
	size_t size = 0, size_again = 0;

	if (again && elf_rawfile(file->elf, &size) && elf_rawfile(again->elf, &size_again) &&
	    size == size_again && op_build_id_equal(&file->build_id, &again->build_id))
		return again;
	op_elf_close(again);
	return NULL;
}

struct op_elf *op_elf_open_mini_debug(const struct op_elf *file)
{
	GElf_Shdr header;
	Elf_Data *data = elf_rawdata(op_elf_section(file, ".gnu_debugdata", &header), NULL);
	/*
	 * The section is an xz-compressed ELF file, and libdw decompresses only from a
	 * descriptor.
	 */
	int fd = data && data->d_buf ? memfd_create("debugdata", MFD_CLOEXEC) : -1;

	if (fd >= 0 && pwrite(fd, data->d_buf, data->d_size, 0) != (ssize_t)data->d_size) {
		close(fd);
		return NULL;
	}
	return open_descriptor(fd, file->path);
}

void op_elf_close(struct op_elf *file)
{
	if (!file)
		return;
	elf_end(file->elf);
	free(file->segments.at);
	free(file->path);
	free(file);
}

bool op_elf_offset_to_vaddr(const struct op_elf *file, uint64_t offset, uint64_t *vaddr)
{
	for (size_t i = 0; i < file->segments.count; i++) {
		const GElf_Phdr *segment = &file->segments.at[i];

		if (offset - segment->p_offset < segment->p_filesz) {
			*vaddr = offset - segment->p_offset + segment->p_vaddr;
			return true;
		}
	}
	return false;
}

struct op_cursor op_elf_bytes(const struct op_elf *file, uint64_t vaddr)
{
	size_t size = 0;
	const char *data = elf_rawfile(file->elf, &size);

	for (size_t i = 0; i < file->segments.count; i++) {
		const GElf_Phdr *segment = &file->segments.at[i];
		struct op_cursor bytes = op_cursor(data, size, file->swap);

		if (vaddr - segment->p_vaddr >= segment->p_filesz)
			continue;
		op_take(&bytes, segment->p_offset);
		bytes = op_take_cursor(&bytes, segment->p_filesz);
		op_take(&bytes, vaddr - segment->p_vaddr);
		return bytes;
	}
	return (struct op_cursor){};
}

/* The addresses of one section. The size is 0 unless it holds code. */
struct placement {
	uint64_t start, size;
	uint64_t bias;		/* to add to the values of its symbols */
};

/* A kernel that cannot unload modules frees their exit code along with their init code. */
static bool has_exit_code_in_init(const struct op_elf *file)
{
	GElf_Shdr header;
	Elf_Data *info = elf_getdata(op_elf_section(file, ".modinfo", &header), NULL);

	return info && info->d_buf && memmem(info->d_buf, info->d_size, "vermagic=", 9) &&
	       !memmem(info->d_buf, info->d_size, "mod_unload", 10);
}

/*
 * Returns the placements of the first @count sections. A module's sections have no
 * addresses, so do as the kernel's loader does: put the code at the start, in the
 * order of the file. The init code is loaded apart, and goes to OP_MODULE_INIT_OFFSET.
 */
static struct placement *place_code(const struct op_elf *file, size_t count)
{
	struct placement *places = op_alloc(count, sizeof(*places));
	Elf_Scn *section = NULL;
	bool exit_is_init = file->header.e_type == ET_REL && has_exit_code_in_init(file);
	uint64_t ends[] = { 0, OP_MODULE_INIT_OFFSET };
	GElf_Shdr header;

	while ((section = next_section(file, section, &header)) && elf_ndxscn(section) < count) {
		struct placement *place = &places[elf_ndxscn(section)];

		if (!(header.sh_flags & SHF_EXECINSTR) || !(header.sh_flags & SHF_ALLOC))
			continue;
		if (file->header.e_type != ET_REL) {
			*place = (struct placement){ header.sh_addr, header.sh_size, 0 };
		} else {
			const char *name = section_name(file, &header);
			uint64_t *end = &ends[op_starts_with(name, ".init") ||
					      (exit_is_init && op_starts_with(name, ".exit"))];

			*end += -*end & ((header.sh_addralign ?: 1) - 1);
			*place = (struct placement){ *end, header.sh_size, *end };
			*end += header.sh_size;
		}
	}
	return places;
}

bool op_elf_module_offset(const struct op_elf *file, size_t section, uint64_t *offset)
{
	struct placement *places = place_code(file, section + 1), place = places[section];

	free(places);
	*offset = place.start;
	return place.size;
}

struct symbol_walk {
	const struct op_elf *file;
	Elf_Scn *section;
	GElf_Shdr header;
	Elf_Data *data;
	int next;
	GElf_Sym symbol;
	const char *name;
};

static bool next_dynamic_symbol(struct symbol_walk *walk)
{
	const struct op_dynamic *dynamic = &walk->file->dynamic;

	while (gelf_getsym(dynamic->symbols, walk->next++, &walk->symbol)) {
		walk->name = op_dynamic_name(dynamic, &walk->symbol);
		if (walk->name[0])
			return true;
	}
	return false;
}

/* Steps through the named symbols of both the full and the dynamic table. */
static bool next_symbol(struct symbol_walk *walk)
{
	if (!walk->file->has_sections)
		return next_dynamic_symbol(walk);
	for (;;) {
		while (walk->data && gelf_getsym(walk->data, walk->next++, &walk->symbol)) {
			walk->name = elf_strptr(walk->file->elf, walk->header.sh_link,
						walk->symbol.st_name);
			if (walk->name && walk->name[0])
				return true;
		}
		walk->section = next_section(walk->file, walk->section, &walk->header);
		if (!walk->section)
			return false;
		walk->next = 0;
		walk->data = NULL;
		if (walk->header.sh_type == SHT_SYMTAB || walk->header.sh_type == SHT_DYNSYM)
			walk->data = elf_getdata(walk->section, NULL);
	}
}

static bool names_code(const struct symbol_walk *walk)
{
	unsigned int type = GELF_ST_TYPE(walk->symbol.st_info);

	/*
	 * Functions written in assembly often have no type, so accept such symbols,
	 * except for local labels and ARM's mapping symbols ($a, $t and $d).
	 */
	if (type == STT_NOTYPE)
		return walk->name[0] != '$' && !op_starts_with(walk->name, ".L");
	return type == STT_FUNC || type == STT_GNU_IFUNC;
}

static struct op_symbol make_symbol(const struct symbol_walk *walk, const struct placement *place)
{
	unsigned int binding = GELF_ST_BIND(walk->symbol.st_info);
	struct op_symbol symbol = {
		.start = walk->symbol.st_value + place->bias,
		.size = walk->symbol.st_size,
		.raw_name = walk->name,
		.rank = binding == STB_GLOBAL ? OP_RANK_GLOBAL :
			binding == STB_WEAK ? OP_RANK_WEAK : OP_RANK_LOCAL,
	};

	if (walk->file->header.e_machine == EM_ARM) {
		symbol.thumb = symbol.start & 1;
		symbol.start &= ~1ULL;
	}
	if (!symbol.size) {
		symbol.size = place->start + place->size - symbol.start;
		symbol.size_is_limit = true;
	}
	return symbol;
}

static void add_symbols_by_segment(const struct op_elf *file, struct op_symtab *symtab)
{
	struct symbol_walk walk = { .file = file };

	while (next_symbol(&walk)) {
		const GElf_Phdr *code = op_elf_code_segment(file, walk.symbol.st_value);

		if (code && walk.symbol.st_shndx && walk.symbol.st_shndx < SHN_LORESERVE &&
		    names_code(&walk))
			op_push(&symtab->symbols) = make_symbol(&walk, &(struct placement){
				.start = code->p_vaddr, .size = code->p_memsz });
	}
}

void op_elf_add_symbols(const struct op_elf *file, struct op_symtab *symtab)
{
	struct symbol_walk walk = { .file = file };
	struct placement *places;
	size_t sections;

	if (!file->has_sections || elf_getshdrnum(file->elf, &sections)) {
		add_symbols_by_segment(file, symtab);
		return;
	}
	places = place_code(file, sections);
	while (next_symbol(&walk)) {
		const struct placement *place;
		struct op_symbol symbol;

		if (walk.symbol.st_shndx >= op_min(sections, SHN_LORESERVE) || !names_code(&walk))
			continue;
		place = &places[walk.symbol.st_shndx];
		symbol = make_symbol(&walk, place);
		if (symbol.start - place->start < place->size)
			op_push(&symtab->symbols) = symbol;
	}
	free(places);
}

void op_elf_indirect_names(const struct op_elf *file, struct op_hash *names)
{
	struct symbol_walk walk = { .file = file };

	while (next_symbol(&walk)) {
		const char *name = op_hash_get(names, walk.symbol.st_value);

		if (GELF_ST_TYPE(walk.symbol.st_info) == STT_GNU_IFUNC &&
		    (!name || strspn(walk.name, "_") < strspn(name, "_")))
			op_hash_put(names, walk.symbol.st_value, (void *)walk.name);
	}
}

uint64_t op_elf_symbol_value(const struct op_elf *file, const char *name)
{
	struct symbol_walk walk = { .file = file };

	while (next_symbol(&walk)) {
		if (!strcmp(walk.name, name))
			return walk.symbol.st_value;
	}
	return 0;
}
