// SPDX-License-Identifier: GPL-2.0
/* Reads address ranges through libdw, or for a split unit from section 2.17 of DWARF 5. */
#include "tools/lib/lines/die_ranges.h"

#include <dwarf.h>

#include "tools/common/unwind/leb128.h"

/* The header of .debug_rnglists: a length of 4 or 12 bytes, then these. */
#define LISTS_HEADER_REST	8

uint64_t op_die_number(Dwarf_Die *die, unsigned int name)
{
	Dwarf_Attribute attribute;
	Dwarf_Word value;

	return dwarf_formudata(dwarf_attr(die, name, &attribute), &value) ? 0 : value;
}

struct op_split_tables op_read_split_tables(const struct op_elf *file, Dwarf_Die *skeleton,
					    const struct op_elf *dwo)
{
	struct op_split_tables split = {
		.info = op_elf_section_bytes(dwo, ".debug_info.dwo").bytes,
		.addresses = op_elf_section_bytes(file, ".debug_addr").bytes,
	};

	dwarf_cu_info(skeleton->cu, &split.version, NULL, NULL, NULL, NULL, &split.address_size,
		      &split.offset_size);
	if (dwarf_lowpc(skeleton, &split.base))
		split.base = 0;
	if (split.version >= 5) {
		op_take(&split.addresses, op_die_number(skeleton, DW_AT_addr_base));
		split.range_lists = op_elf_section_bytes(dwo, ".debug_rnglists.dwo").bytes;
		op_take(&split.range_lists, (split.offset_size == 8 ? 12 : 4) + LISTS_HEADER_REST);
	} else {
		op_take(&split.addresses, op_die_number(skeleton, DW_AT_GNU_addr_base));
		split.range_lists = op_elf_section_bytes(file, ".debug_ranges").bytes;
		op_take(&split.range_lists, op_die_number(skeleton, DW_AT_GNU_ranges_base));
	}
	return split;
}

static uint64_t take_number(struct op_cursor *bytes, unsigned int size)
{
	return size == 8 ? op_u64(bytes) : op_u32(bytes);
}

static uint64_t number_at(struct op_cursor table, uint64_t index, unsigned int size)
{
	op_take(&table, op_min(index, UINT32_MAX) * size);
	return take_number(&table, size);
}

static uint64_t take_indexed_address(const struct op_split_tables *split, struct op_cursor *bytes)
{
	return number_at(split->addresses, op_uleb128(bytes), split->address_size);
}

struct op_cursor op_value_of(struct op_cursor entries, const Dwarf_Attribute *attribute)
{
	op_take(&entries, (uintptr_t)attribute->valp - (uintptr_t)entries.at);
	return entries;
}

static void add_list(struct op_ranges *ranges, const struct op_split_tables *split,
		     struct op_cursor list, size_t item)
{
	uint64_t base = split->base, start, end;

	while (!list.failed) {
		switch (op_u8(&list)) {
		case DW_RLE_base_addressx:
			base = take_indexed_address(split, &list);
			continue;
		case DW_RLE_startx_endx:
			start = take_indexed_address(split, &list);
			end = take_indexed_address(split, &list);
			break;
		case DW_RLE_startx_length:
			start = take_indexed_address(split, &list);
			end = start + op_uleb128(&list);
			break;
		case DW_RLE_offset_pair:
			start = base + op_uleb128(&list);
			end = base + op_uleb128(&list);
			break;
		default:
			/* The other kinds need relocations, which a .dwo file cannot have. */
			return;
		}
		op_ranges_add(ranges, start, end, item);
	}
}

/* In DWARF 4 a list is pairs of offsets. The highest address announces a new base. */
static void add_old_list(struct op_ranges *ranges, const struct op_split_tables *split,
			 struct op_cursor list, size_t item)
{
	uint64_t base = split->base, highest = split->address_size == 8 ? UINT64_MAX : UINT32_MAX;

	for (;;) {
		uint64_t start = take_number(&list, split->address_size);
		uint64_t end = take_number(&list, split->address_size);

		if (!start && !end)
			return;
		if (start == highest)
			base = end;
		else
			op_ranges_add(ranges, base + start, base + end, item);
	}
}

static void add_split_ranges(struct op_ranges *ranges, Dwarf_Die *die,
			     const struct op_split_tables *split, size_t item)
{
	struct op_cursor value, list = split->range_lists;
	Dwarf_Attribute attribute;
	uint64_t start;

	if (dwarf_attr(die, DW_AT_ranges, &attribute)) {
		value = op_value_of(split->info, &attribute);
		if (attribute.form == DW_FORM_rnglistx) {
			op_take(&list, number_at(list, op_uleb128(&value), split->offset_size));
			add_list(ranges, split, list, item);
		} else if (split->version < 5) {
			op_take(&list, take_number(&value, split->offset_size));
			add_old_list(ranges, split, list, item);
		}
	} else if (dwarf_attr(die, DW_AT_low_pc, &attribute)) {
		/* For a form that is an index, libdw gives the index as a number. */
		start = number_at(split->addresses, op_die_number(die, DW_AT_low_pc),
				  split->address_size);
		op_ranges_add(ranges, start, start + op_die_number(die, DW_AT_high_pc), item);
	}
}

void op_add_die_ranges(struct op_ranges *ranges, Dwarf_Die *die,
		       const struct op_split_tables *split, size_t item)
{
	Dwarf_Addr base, start, end;

	if (split) {
		add_split_ranges(ranges, die, split, item);
		return;
	}
	for (ptrdiff_t at = 0; (at = dwarf_ranges(die, at, &base, &start, &end)) > 0;)
		op_ranges_add(ranges, start, end, item);
}
