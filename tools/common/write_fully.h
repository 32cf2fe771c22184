/* SPDX-License-Identifier: GPL-2.0 */
/* A write() that continues after short writes, signals and full pipes. */
#ifndef OPROFILE_COMMON_WRITE_FULLY_H
#define OPROFILE_COMMON_WRITE_FULLY_H

#include <stdbool.h>
#include <stddef.h>

/* Returns how many bytes were written. If that is less than @size, errno says why. */
size_t write_fully(int fd, const void *data, size_t size);
/*
 * The same, but after each short or interrupted write it asks @gives_up, if that is not NULL, and
 * tells it how many waits in a row have written nothing. Giving up sets errno to EINTR.
 */
size_t write_unless(int fd, const void *data, size_t size,
		    bool (*gives_up)(unsigned int idle_waits));

#endif /* OPROFILE_COMMON_WRITE_FULLY_H */
