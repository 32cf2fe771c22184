// SPDX-License-Identifier: GPL-2.0
/* Turns the kernel's watermark boost off while it could get a program killed. */
#include <fcntl.h>
#include <string.h>

#include "tools/device/os/files.h"
#include "tools/device/os/message.h"
#include "tools/device/os/space.h"
#include "tools/device/record/watermark_boost.h"

#define FACTOR_FILE	"/proc/sys/vm/watermark_boost_factor"
/*
 * With this much available, a boost kills nothing. It adds one page block, which is 8 MiB in
 * Debian's ARM kernel, to watermarks that are under 1 MiB on a small board.
 */
#define SAFE_MEMORY	(9 << 20)
/* This leaves SAFE_MEMORY once the rings take a quarter, and a recording half of the rest. */
#define AMPLE_MEMORY	(SAFE_MEMORY * 8 / 3)

static char factor[16];	/* its value before the recorder started */

static void resume(void)
{
	if (space_available_memory() < SAFE_MEMORY || write_kernel_file(FACTOR_FILE, factor))
		inform("vm.watermark_boost_factor stays 0; it was %s", factor);
}

void watermark_boost_suspend(void)
{
	if (space_available_memory() >= AMPLE_MEMORY ||
	    read_file(AT_FDCWD, FACTOR_FILE, factor, sizeof(factor)) <= 0 || *factor == '0' ||
	    write_kernel_file(FACTOR_FILE, "0"))
		return;
	factor[strcspn(factor, "\n")] = '\0';
	inform("memory is short, so vm.watermark_boost_factor is 0 while recording");
	atexit(resume);
}
