// SPDX-License-Identifier: GPL-2.0
/* Writes records to a file or a pipe, and leaves no partial record behind after an error. */
#include <errno.h>
#include <unistd.h>

#include "tools/common/record_walk.h"
#include "tools/common/record_write.h"
#include "tools/common/write_fully.h"

size_t record_write(int fd, const void *records, size_t size,
		    bool (*gives_up)(unsigned int idle_waits), bool *is_torn)
{
	size_t written = write_unless(fd, records, size, gives_up), whole;
	int error = errno;

	*is_torn = false;
	if (written == size)
		return size;
	whole = whole_records_size(records, written);
	if (written > whole) {
		/* Ask for the position: standard output need not start at 0, and may be a pipe. */
		off_t end = lseek(fd, 0, SEEK_CUR);

		*is_torn = end > 0 && ftruncate(fd, end - (off_t)(written - whole));
	}
	errno = error;
	return whole;
}
