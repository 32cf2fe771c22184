/* SPDX-License-Identifier: GPL-2.0 */
/* Translates a run-time address into the one that an image's symbols and DWARF use. */
#ifndef OPROFILE_LIB_TASKS_MAP_ADDRESS_H
#define OPROFILE_LIB_TASKS_MAP_ADDRESS_H

#include "tools/lib/tasks/maps.h"

/*
 * @address lies in @map, whose image is loaded. If the translation is not known,
 * sets *@vaddr to the offset in the file and returns false.
 */
bool op_map_vaddr(const struct op_map *map, uint64_t address, uint64_t *vaddr);

#endif /* OPROFILE_LIB_TASKS_MAP_ADDRESS_H */
