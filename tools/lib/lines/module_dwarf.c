// SPDX-License-Identifier: GPL-2.0
/* Has libdwfl relocate a module's DWARF, with the sections where the kernel's loader puts them. */
#include "tools/lib/lines/module_dwarf.h"

/* The address of every section that is not part of the text. */
#define MODULE_REST	0x40000000

/* Callbacks for libdwfl. Their user data is the struct op_elf; most arguments are unused. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
static int open_module(struct Dwfl_Module *module, void **file, const char *name, Dwarf_Addr base,
		       char **path, struct Elf **elf)
{
	/* Relocation writes to the file's memory, so libdwfl gets a copy, which it will close. */
	struct op_elf *copy = op_elf_reopen(*file);

	if (copy) {
		*elf = copy->elf;
		copy->elf = NULL;
	}
	op_elf_close(copy);
	return -1;
}

static int find_no_debug_file(Dwfl_Module *module, void **file, const char *name, Dwarf_Addr base,
			      const char *path, const char *link, GElf_Word crc, char **found)
{
	return -1;
}

static int place_section(Dwfl_Module *module, void **file, const char *name, Dwarf_Addr base,
			 const char *section_name, GElf_Word section, const GElf_Shdr *header,
			 Dwarf_Addr *address)
{
	uint64_t offset;

	*address = op_elf_module_offset(*file, section, &offset) ? base + offset : MODULE_REST;
	return 0;
}

#pragma GCC diagnostic pop

Dwarf *op_relocate_module(const struct op_elf *file, struct Dwfl **owner)
{
	static const Dwfl_Callbacks callbacks = { open_module, find_no_debug_file, place_section };
	Dwfl_Module *module;
	Dwarf_Addr bias;
	void **data;

	*owner = dwfl_begin(&callbacks);
	if (!*owner)
		return NULL;
	module = dwfl_report_module(*owner, file->path, OP_MODULE_TEXT, MODULE_REST);
	if (!module || dwfl_report_end(*owner, NULL, NULL))
		return NULL;
	dwfl_module_info(module, &data, NULL, NULL, NULL, NULL, NULL, NULL);
	*data = (void *)file;
	return dwfl_module_getdwarf(module, &bias);
}
