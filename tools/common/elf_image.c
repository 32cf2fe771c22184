// SPDX-License-Identifier: GPL-2.0
/* Finds the segments, sections and symbols of an ELF file in memory. */
#include "tools/common/elf_image.h"

#include <endian.h>

#define OWN_BYTE_ORDER	(htole16(1) == 1 ? ELFDATA2LSB : ELFDATA2MSB)

/* An address, offset or size: the kind of field whose width follows the class. */
static uint64_t take_wide(const struct elf_image *image, struct op_cursor *bytes)
{
	return image->is_64_bit ? op_u64(bytes) : op_u32(bytes);
}

static struct op_cursor from_offset(const struct elf_image *image, uint64_t offset)
{
	struct op_cursor bytes = image->bytes;

	op_take(&bytes, offset);
	return bytes;
}

struct op_cursor elf_image_range(const struct elf_image *image, uint64_t offset, uint64_t size)
{
	struct op_cursor rest = from_offset(image, offset);

	return op_take_cursor(&rest, size);
}

bool elf_image_open(struct elf_image *image, const void *bytes, size_t size)
{
	struct op_cursor fields = op_cursor(bytes, size, false);
	Elf64_Ehdr *header = &image->header;
	Elf64_Phdr segment;

	*image = (struct elf_image){ .bytes = fields };
	op_take_into(&fields, header->e_ident, EI_NIDENT);
	image->is_64_bit = header->e_ident[EI_CLASS] == ELFCLASS64;
	header->e_type = op_u16(&fields);
	header->e_machine = op_u16(&fields);
	header->e_version = op_u32(&fields);
	header->e_entry = take_wide(image, &fields);
	header->e_phoff = take_wide(image, &fields);
	header->e_shoff = take_wide(image, &fields);
	header->e_flags = op_u32(&fields);
	header->e_ehsize = op_u16(&fields);
	header->e_phentsize = op_u16(&fields);
	header->e_phnum = op_u16(&fields);
	header->e_shentsize = op_u16(&fields);
	header->e_shnum = op_u16(&fields);
	header->e_shstrndx = op_u16(&fields);
	if (fields.failed || memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 ||
	    header->e_ident[EI_DATA] != OWN_BYTE_ORDER)
		return false;
	for (unsigned int i = 0; elf_image_segment(image, i, &segment); i++) {
		if (segment.p_type != PT_LOAD || image->load_count == ELF_MAX_LOADS)
			continue;
		image->load_bytes[image->load_count] = elf_image_range(image, segment.p_offset,
								       segment.p_filesz);
		image->loads[image->load_count++] = segment;
	}
	return true;
}

bool elf_image_segment(const struct elf_image *image, unsigned int index, Elf64_Phdr *segment)
{
	const Elf64_Ehdr *header = &image->header;
	struct op_cursor fields = from_offset(image, header->e_phoff +
						     (uint64_t)index * header->e_phentsize);

	*segment = (Elf64_Phdr){ .p_type = op_u32(&fields) };
	if (image->is_64_bit)
		segment->p_flags = op_u32(&fields);
	segment->p_offset = take_wide(image, &fields);
	segment->p_vaddr = take_wide(image, &fields);
	segment->p_paddr = take_wide(image, &fields);
	segment->p_filesz = take_wide(image, &fields);
	segment->p_memsz = take_wide(image, &fields);
	if (!image->is_64_bit)
		segment->p_flags = op_u32(&fields);
	return index < header->e_phnum && !fields.failed;
}

bool elf_image_section(const struct elf_image *image, unsigned int index, Elf64_Shdr *section)
{
	const Elf64_Ehdr *header = &image->header;
	struct op_cursor fields = from_offset(image, header->e_shoff +
						     (uint64_t)index * header->e_shentsize);

	*section = (Elf64_Shdr){ .sh_name = op_u32(&fields) };
	section->sh_type = op_u32(&fields);
	section->sh_flags = take_wide(image, &fields);
	section->sh_addr = take_wide(image, &fields);
	section->sh_offset = take_wide(image, &fields);
	section->sh_size = take_wide(image, &fields);
	section->sh_link = op_u32(&fields);
	return index < header->e_shnum && !fields.failed;
}

bool elf_image_find_section(const struct elf_image *image, const char *name, Elf64_Shdr *section)
{
	Elf64_Shdr names;

	if (!elf_image_section(image, image->header.e_shstrndx, &names))
		return false;
	for (unsigned int i = 0; elf_image_section(image, i, section); i++) {
		struct op_cursor text = from_offset(image, names.sh_offset + section->sh_name);

		if (!strcmp(op_string(&text), name))
			return section->sh_type != SHT_NOBITS;
	}
	return false;
}

bool elf_image_next_symbol(const struct elf_image *image, struct op_cursor *table,
			   Elf64_Sym *symbol)
{
	const void *bytes = op_take(table, image->is_64_bit ? sizeof(Elf64_Sym) : sizeof(Elf32_Sym));
	Elf32_Sym narrow;

	if (!bytes)
		return false;
	if (image->is_64_bit) {
		memcpy(symbol, bytes, sizeof(*symbol));
		return true;
	}
	memcpy(&narrow, bytes, sizeof(narrow));
	*symbol = (Elf64_Sym){
		narrow.st_name, narrow.st_info, narrow.st_other, narrow.st_shndx, narrow.st_value,
		narrow.st_size,
	};
	return true;
}

struct op_cursor elf_image_at(const struct elf_image *image, uint64_t address)
{
	for (unsigned int i = 0; i < image->load_count; i++) {
		const struct op_cursor *bytes = &image->load_bytes[i];
		uint64_t inside = address - image->loads[i].p_vaddr;

		if (inside < bytes->left)
			return op_cursor(bytes->at + inside, bytes->left - inside, false);
	}
	return (struct op_cursor){};
}

bool elf_image_address_of(const struct elf_image *image, uint64_t offset, uint64_t *address)
{
	for (unsigned int i = 0; i < image->load_count; i++) {
		const Elf64_Phdr *load = &image->loads[i];

		if (offset - load->p_offset < load->p_filesz) {
			*address = load->p_vaddr + (offset - load->p_offset);
			return true;
		}
	}
	return false;
}
