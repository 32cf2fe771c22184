/* SPDX-License-Identifier: GPL-2.0 */
/* The addresses that a DWARF entry (DIE) covers, in an ordinary unit or in a split one. */
#ifndef OPROFILE_LIB_LINES_DIE_RANGES_H
#define OPROFILE_LIB_LINES_DIE_RANGES_H

#include <elfutils/libdw.h>

#include "tools/lib/elf/elf_file.h"
#include "tools/lib/lines/ranges.h"

/*
 * A split unit holds no addresses, only indexes into a table of its skeleton. libdw
 * resolves them only in a .dwo file that it found by itself.
 */
struct op_split_tables {
	struct op_cursor info;		/* the .dwo file's entries */
	struct op_cursor addresses;	/* the skeleton's part of .debug_addr */
	struct op_cursor range_lists;	/* the .dwo file's in DWARF 5, and the skeleton's in 4 */
	uint64_t base;			/* the address that a range list starts from */
	Dwarf_Half version;
	uint8_t address_size, offset_size;
};

/* @skeleton is a unit of @file, and @dwo holds its split unit. */
struct op_split_tables op_read_split_tables(const struct op_elf *file, Dwarf_Die *skeleton,
					    const struct op_elf *dwo);
/* Adds the ranges of @die for @item. @split is NULL in an ordinary unit. */
void op_add_die_ranges(struct op_ranges *ranges, Dwarf_Die *die,
		       const struct op_split_tables *split, size_t item);
/* The value of an attribute that is a constant or an offset into a section; 0 if it is absent. */
uint64_t op_die_number(Dwarf_Die *die, unsigned int name);
/* The raw value of @attribute, which lies within @entries, and all that follows it. */
struct op_cursor op_value_of(struct op_cursor entries, const Dwarf_Attribute *attribute);

#endif /* OPROFILE_LIB_LINES_DIE_RANGES_H */
