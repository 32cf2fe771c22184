/* SPDX-License-Identifier: GPL-2.0 */
/* Reads a file of procfs or sysfs from inside the kernel. */
#ifndef OPROFILE_KERNEL_FILE_H
#define OPROFILE_KERNEL_FILE_H

#include <linux/types.h>

/* Returns the number of bytes read, or an error. */
ssize_t op_read_kernel_file(const char *file_system, const char *path, char *to, size_t size);

#endif /* OPROFILE_KERNEL_FILE_H */
