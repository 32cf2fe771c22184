// SPDX-License-Identifier: GPL-2.0
/* Writing to a pipe that another process, such as ssh, has made non-blocking. */
#include <fcntl.h>
#include <sys/ioctl.h>

#include "kselftest_harness.h"

#include "tools/device/os/files.h"

TEST(a_full_pipe_is_waited_for)
{
	static char data[1 << 20];
	int ends[2], held = 0;
	size_t total = 0;
	ssize_t got;

	ASSERT_EQ(0, pipe(ends));
	fcntl(ends[1], F_SETFL, O_NONBLOCK);
	if (!fork())
		_exit(write_fully(ends[1], data, sizeof(data)) != sizeof(data));
	close(ends[1]);
	while (held < fcntl(ends[0], F_GETPIPE_SZ))
		ASSERT_EQ(0, ioctl(ends[0], FIONREAD, &held));
	while ((got = read(ends[0], data, 512)) > 0)
		total += got;
	EXPECT_EQ(sizeof(data), total);
}

TEST_HARNESS_MAIN
