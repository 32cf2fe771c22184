// SPDX-License-Identifier: GPL-2.0
/* A write() that continues after short writes, signals and full pipes. */
#include <errno.h>
#include <poll.h>
#include <unistd.h>

#include "tools/common/write_fully.h"

size_t write_fully(int fd, const void *data, size_t size)
{
	size_t done = 0;

	while (done < size) {
		ssize_t written = write(fd, (const char *)data + done, size - done);

		if (written > 0)
			done += written;
		else if (written && errno == EAGAIN)	/* the caller's pipe may not block */
			poll(&(struct pollfd){ .fd = fd, .events = POLLOUT }, 1, -1);
		else if (!written || errno != EINTR)
			break;
	}
	return done;
}
