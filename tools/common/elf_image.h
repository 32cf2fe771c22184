/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Reads an ELF file that lies in memory, for the device tools, which cannot use libelf. The
 * file may be of either class, must have our byte order, and may be damaged in any way.
 */
#ifndef OPROFILE_COMMON_ELF_IMAGE_H
#define OPROFILE_COMMON_ELF_IMAGE_H

#include <elf.h>

#include "tools/common/cursor.h"

#define ELF_MAX_LOADS	8

struct elf_image {
	struct op_cursor bytes;
	bool is_64_bit;
	Elf64_Ehdr header;
	Elf64_Phdr loads[ELF_MAX_LOADS];	/* the first PT_LOAD segments */
	struct op_cursor load_bytes[ELF_MAX_LOADS];
	unsigned int load_count;
};

/* Returns false if the bytes are not an ELF file that can be read. */
bool elf_image_open(struct elf_image *image, const void *bytes, size_t size);
/* These fill in the 64-bit form for both classes, and return false if there is no such item. */
bool elf_image_segment(const struct elf_image *image, unsigned int index, Elf64_Phdr *segment);
bool elf_image_section(const struct elf_image *image, unsigned int index, Elf64_Shdr *section);
bool elf_image_find_section(const struct elf_image *image, const char *name, Elf64_Shdr *section);
/* Takes the next entry from the bytes of a symbol table. */
bool elf_image_next_symbol(const struct elf_image *image, struct op_cursor *table,
			   Elf64_Sym *symbol);

/* The bytes at a file offset; none if the file does not have them all. */
struct op_cursor elf_image_range(const struct elf_image *image, uint64_t offset, uint64_t size);
/* The bytes from one of the file's own addresses to the end of its segment; or none. */
struct op_cursor elf_image_at(const struct elf_image *image, uint64_t address);
/* Converts a file offset to the file's own address. False if no segment loads it. */
bool elf_image_address_of(const struct elf_image *image, uint64_t offset, uint64_t *address);

#endif /* OPROFILE_COMMON_ELF_IMAGE_H */
