/* SPDX-License-Identifier: GPL-2.0 */
/* Writes records to a file or a pipe, and leaves no partial record behind after an error. */
#ifndef OPROFILE_COMMON_RECORD_WRITE_H
#define OPROFILE_COMMON_RECORD_WRITE_H

#include <stdbool.h>
#include <stddef.h>

/*
 * Writes records at the descriptor's position. Returns the size of those that were written
 * whole; if that is less than @size, errno says why. A partly written record is truncated
 * away, and @is_torn is set if a file refused that. See write_unless() for @gives_up.
 */
size_t record_write(int fd, const void *records, size_t size,
		    bool (*gives_up)(unsigned int idle_waits), bool *is_torn);

#endif /* OPROFILE_COMMON_RECORD_WRITE_H */
