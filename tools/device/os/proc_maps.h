/* SPDX-License-Identifier: GPL-2.0 */
/* Reads the executable mappings of a process from /proc. */
#ifndef OPROFILE_DEVICE_PROC_MAPS_H
#define OPROFILE_DEVICE_PROC_MAPS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "driver/uapi/abi.h"

struct proc_map {
	uint64_t start, end, offset, major, minor, inode;
	const char *name;
	char line[4096 + 128];
};

FILE *proc_maps_open(uint32_t pid);
bool proc_maps_next(FILE *maps, struct proc_map *map);
/* Returns the address and size of this process's vdso, or NULL if it has none. */
const void *own_vdso(size_t *size);
/* Our own vdso if @map is of the same one, and otherwise NULL. */
const void *vdso_of_mapping(const struct op_mmap2_record *map, size_t *size);

#endif /* OPROFILE_DEVICE_PROC_MAPS_H */
