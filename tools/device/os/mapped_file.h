/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Finds the file of an MMAP2 record that has a device and an inode. Its path is as the process
 * saw it, so here it may mean another file, or none.
 */
#ifndef OPROFILE_DEVICE_MAPPED_FILE_H
#define OPROFILE_DEVICE_MAPPED_FILE_H

#include <stdbool.h>
#include <sys/stat.h>

#include "driver/uapi/abi.h"

struct mapping_link {
	char path[64];
};

/* While the process lives, this link reaches the file even if it was deleted or is in a chroot. */
struct mapping_link mapping_link(const struct op_mmap2_record *map);
/* Whether @file, the status of @path, is that of the regular file that was mapped. */
bool is_mapped_file(const struct op_mmap2_record *map, const char *path, const struct stat *file);
/* Opens @path for reading if it is the mapped file, and fills @file. Otherwise returns -1. */
int open_mapped_file(const struct op_mmap2_record *map, const char *path, struct stat *file);

#endif /* OPROFILE_DEVICE_MAPPED_FILE_H */
