/* SPDX-License-Identifier: GPL-2.0 */
/* Puts build ids into mapping records, where they replace device and inode. */
#ifndef OPROFILE_DEVICE_BUILD_ID_H
#define OPROFILE_DEVICE_BUILD_ID_H

#include <stddef.h>

#include "driver/uapi/abi.h"

/* If the mapped file cannot be read, gives OP_BUILD_ID_REPLACED or leaves the record alone. */
void build_id_add(struct op_mmap2_record *map);
/* From a run of ELF notes, such as sysfs has for each module. */
void build_id_add_from_notes(struct op_mmap2_record *map, const void *notes, size_t size);

#endif /* OPROFILE_DEVICE_BUILD_ID_H */
