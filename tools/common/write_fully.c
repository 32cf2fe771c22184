// SPDX-License-Identifier: GPL-2.0
/* A write() that continues after short writes, signals and full pipes. */
#include <errno.h>
#include <poll.h>
#include <unistd.h>

#include "tools/common/write_fully.h"

size_t write_unless(int fd, const void *data, size_t size,
		    bool (*gives_up)(unsigned int idle_waits))
{
	unsigned int idle_waits = 0;
	size_t done = 0;

	while (done < size) {
		ssize_t written = write(fd, (const char *)data + done, size - done);

		if (written > 0)
			done += written;
		else if (written && errno == EAGAIN)	/* the caller's pipe may not block */
			poll(&(struct pollfd){ .fd = fd, .events = POLLOUT }, 1, -1);
		else if (!written || errno != EINTR)
			break;
		idle_waits = written > 0 ? 0 : idle_waits + 1;
		if (done < size && gives_up && gives_up(idle_waits)) {
			errno = EINTR;
			break;
		}
	}
	return done;
}

size_t write_fully(int fd, const void *data, size_t size)
{
	return write_unless(fd, data, size, NULL);
}
