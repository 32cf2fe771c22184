/* SPDX-License-Identifier: GPL-2.0 */
/* Finds a split unit in a .dwo file, or in a package (.dwp) of many such files. */
#ifndef OPROFILE_LIB_LINES_DWARF_PACKAGE_H
#define OPROFILE_LIB_LINES_DWARF_PACKAGE_H

#include <elfutils/libdw.h>

#include "tools/lib/elf/elf_file.h"

/*
 * Narrows the sections of the open package @file to the parts of the unit with @id, so
 * that it reads as that unit's .dwo file. libdw before 0.191 cannot read a package in
 * any other way. Returns false if there is no such unit.
 */
bool op_package_select(const struct op_elf *file, uint64_t id);
/* Gets the compilation unit of a .dwo file, and returns its id. Returns 0 if there is none. */
uint64_t op_find_split_unit(Dwarf *dwarf, Dwarf_Die *unit);

#endif /* OPROFILE_LIB_LINES_DWARF_PACKAGE_H */
