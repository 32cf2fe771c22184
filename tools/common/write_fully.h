/* SPDX-License-Identifier: GPL-2.0 */
/* A write() that continues after short writes, signals and full pipes. */
#ifndef OPROFILE_COMMON_WRITE_FULLY_H
#define OPROFILE_COMMON_WRITE_FULLY_H

#include <stddef.h>

/* Returns how many bytes were written. If that is less than @size, errno says why. */
size_t write_fully(int fd, const void *data, size_t size);

#endif /* OPROFILE_COMMON_WRITE_FULLY_H */
