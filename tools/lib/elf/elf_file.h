/* SPDX-License-Identifier: GPL-2.0 */
/* An ELF file of any class, byte order and machine. */
#ifndef OPROFILE_LIB_ELF_ELF_FILE_H
#define OPROFILE_LIB_ELF_ELF_FILE_H

#include <gelf.h>

#include "tools/common/unwind/cfi_table.h"
#include "tools/lib/base/hash.h"
#include "tools/lib/elf/dynamic_segment.h"
#include "tools/lib/elf/symtab.h"
#include "tools/lib/perfdata/build_id.h"

struct op_elf {
	Elf *elf;			/* it holds no file descriptor */
	char *path;
	GElf_Ehdr header;
	struct op_build_id build_id;

	OP_VEC(GElf_Phdr) segments;	/* those of type PT_LOAD */
	bool has_code;			/* false in a separate debug file */
	bool has_symtab, has_dwarf;
	bool has_sections;
	struct op_dynamic dynamic;	/* read only if there are no sections */
	bool swap;			/* its byte order is not this machine's */
};

/* Returns NULL unless @path is a regular ELF file. The file may be compressed. */
struct op_elf *op_elf_open(const char *path);
/*
 * Opens @file a second time. Decompressing or relocating a section changes a file's
 * bytes in memory, and this copy has them as on disk. NULL if the file was replaced.
 */
struct op_elf *op_elf_reopen(const struct op_elf *file);
/*
 * Opens the symbols that Android and Fedora keep in a stripped file's .gnu_debugdata
 * section (MiniDebugInfo). Returns NULL if there are none.
 */
struct op_elf *op_elf_open_mini_debug(const struct op_elf *file);
void op_elf_close(struct op_elf *file);

/* The section with this name, or NULL. Fills @header. */
Elf_Scn *op_elf_section(const struct op_elf *file, const char *name, GElf_Shdr *header);
/*
 * A section's contents, decompressed; empty if there is none. For ".debug_NAME",
 * this finds the older ".zdebug_NAME" too.
 */
struct op_section op_elf_section_bytes(const struct op_elf *file, const char *name);
/* The contents of the segment of @type; empty if there is none. */
struct op_section op_elf_segment_bytes(const struct op_elf *file, uint32_t type);
/* The executable segment that holds @vaddr, or NULL. */
const GElf_Phdr *op_elf_code_segment(const struct op_elf *file, uint64_t vaddr);
/* The address of the byte at a file offset; false if no segment holds it. */
bool op_elf_offset_to_vaddr(const struct op_elf *file, uint64_t offset, uint64_t *vaddr);
/* The file's bytes from an address to the end of its segment; empty if none. */
struct op_cursor op_elf_bytes(const struct op_elf *file, uint64_t vaddr);

/*
 * Adds the file's code symbols to @symtab. In a kernel module, their addresses are
 * offsets into its loaded text. The names live as long as the file.
 */
void op_elf_add_symbols(const struct op_elf *file, struct op_symtab *symtab);
/* Gets the offset of a module's section in its loaded text; false if it is not part of that. */
bool op_elf_module_offset(const struct op_elf *file, size_t section, uint64_t *offset);
/* Puts the name of each STT_GNU_IFUNC symbol into @names, by the address of its resolver. */
void op_elf_indirect_names(const struct op_elf *file, struct op_hash *names);
/* The value of a symbol of any type, or 0. */
uint64_t op_elf_symbol_value(const struct op_elf *file, const char *name);

#endif /* OPROFILE_LIB_ELF_ELF_FILE_H */
