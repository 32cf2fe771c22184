// SPDX-License-Identifier: GPL-2.0
/* Reads a package's index, which section 7.3.5 of DWARF 5 defines. GNU's version 2 is similar. */
#include "tools/lib/lines/dwarf_package.h"

#include <dwarf.h>

#define INDEX_SECTION	".debug_cu_index"
#define MAX_COLUMNS	16

/* The sections that we read, by their numbers in the index. Version 2 has no range lists. */
static const char *const section_names[] = {
	[DW_SECT_INFO] = ".debug_info.dwo",
	[DW_SECT_ABBREV] = ".debug_abbrev.dwo",
	[DW_SECT_STR_OFFSETS] = ".debug_str_offsets.dwo",
	[DW_SECT_RNGLISTS] = ".debug_rnglists.dwo",
};

uint64_t op_find_split_unit(Dwarf *dwarf, Dwarf_Die *unit)
{
	Dwarf_CU *header = NULL;
	uint64_t id = 0;
	uint8_t type;

	while (!dwarf_get_units(dwarf, header, &header, NULL, &type, unit, NULL)) {
		if (type == DW_UT_type || type == DW_UT_split_type)
			continue;
		/* A skeleton has the id of its split unit too, but it also has the addresses. */
		if (!dwarf_hasattr(unit, DW_AT_addr_base) && !dwarf_hasattr(unit, DW_AT_GNU_addr_base))
			dwarf_cu_info(header, NULL, NULL, NULL, NULL, &id, NULL, NULL);
		break;
	}
	return id;
}

static bool narrow(const struct op_elf *file, const char *name, uint64_t offset, uint64_t size)
{
	struct op_cursor whole = op_elf_section_bytes(file, name).bytes;
	GElf_Shdr header;
	Elf_Data *data = elf_getdata(op_elf_section(file, name, &header), NULL);

	if (!whole.left)
		return true;
	if (!data || offset + size > whole.left)
		return false;
	data->d_buf = (char *)data->d_buf + offset;
	data->d_size = size;
	return true;
}

/* With an index, an older libdw ignores the .dwo sections, and a newer one applies it again. */
static void hide(const struct op_elf *file, const char *name)
{
	GElf_Shdr header;
	Elf_Scn *section = op_elf_section(file, name, &header);

	header.sh_name = 0;
	if (section)
		gelf_update_shdr(section, &header);
}

/* Takes the hash table from @index. Returns the row of @id, counted from 1, or 0. */
static uint64_t find_row(struct op_cursor *index, uint64_t slots, uint64_t id)
{
	struct op_cursor ids = op_take_cursor(index, slots * sizeof(uint64_t));
	struct op_cursor rows = op_take_cursor(index, slots * sizeof(uint32_t));

	while (ids.left) {
		uint64_t row = op_u32(&rows);

		if (op_u64(&ids) == id && row)
			return row;
	}
	return 0;
}

bool op_package_select(const struct op_elf *file, uint64_t id)
{
	struct op_cursor index = op_elf_section_bytes(file, INDEX_SECTION).bytes;
	struct op_cursor sections, offsets, sizes;
	uint64_t columns, units, row, row_size;

	op_u32(&index);			/* the version */
	columns = op_u32(&index);
	units = op_u32(&index);
	row = find_row(&index, op_u32(&index), id);
	if (!row || columns > MAX_COLUMNS)
		return false;
	row_size = columns * sizeof(uint32_t);
	sections = op_take_cursor(&index, row_size);
	offsets = op_take_cursor(&index, units * row_size);
	sizes = op_take_cursor(&index, units * row_size);
	op_take(&offsets, (row - 1) * row_size);
	op_take(&sizes, (row - 1) * row_size);
	while (sections.left) {
		uint32_t section = op_u32(&sections), offset = op_u32(&offsets), size = op_u32(&sizes);

		if (section < OP_COUNT(section_names) && section_names[section] &&
		    !narrow(file, section_names[section], offset, size))
			return false;
	}
	hide(file, INDEX_SECTION);
	hide(file, ".debug_tu_index");
	return !offsets.failed && !sizes.failed;
}
