// SPDX-License-Identifier: GPL-2.0
/* Turns the kernel's watermark boost off while it could get a program killed. */
#include <fcntl.h>
#include <string.h>

#include "tools/device/os/files.h"
#include "tools/device/os/message.h"
#include "tools/device/os/space.h"
#include "tools/device/record/watermark_boost.h"

#define FACTOR_FILE	"/proc/sys/vm/watermark_boost_factor"
/* A page block of Debian's ARM kernel is 8 MiB, and the watermarks of a small board are under 1. */
#define SAFE_MEMORY	(9 << 20)
/* The default rings may take a quarter of the memory, and a recording half of the rest. */
#define AMPLE_MEMORY	(SAFE_MEMORY * 8 / 3)

static char factor[16];

static bool set_factor(const char *value)
{
	int fd = open_plain_file(AT_FDCWD, FACTOR_FILE, O_WRONLY);
	bool is_set = fd >= 0 && write_fully(fd, value, strlen(value)) == strlen(value);

	close_fd(&fd);
	return is_set;
}

static void resume(void)
{
	if (space_available_memory() < SAFE_MEMORY || !set_factor(factor))
		inform("vm.watermark_boost_factor stays 0; it was %s", factor);
}

void watermark_boost_suspend(void)
{
	if (space_available_memory() >= AMPLE_MEMORY ||
	    read_file(AT_FDCWD, FACTOR_FILE, factor, sizeof(factor)) <= 0 || *factor == '0' ||
	    !set_factor("0"))
		return;
	factor[strcspn(factor, "\n")] = '\0';
	inform("memory is short, so vm.watermark_boost_factor is 0 while recording");
	atexit(resume);
}
