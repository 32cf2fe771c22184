// SPDX-License-Identifier: GPL-2.0
/* Maps one open file again after each change to its path, all well within a tick. */
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "selftests/workloads/workload.h"

static void map_after(int failed, int fd)
{
	if (failed || mmap(NULL, 1, PROT_READ | PROT_EXEC, MAP_PRIVATE, fd, 0) == MAP_FAILED)
		err(1, "cannot change or map the file");
}

int main(void)
{
	int fd = mkdir("old", 0700) ? -1 : open("old/first", O_RDONLY | O_CREAT, 0700);

	map_after(fd < 0, fd);
	map_after(0, fd);
	map_after(rename("old/first", "old/second"), fd);
	map_after(rename("old", "new"), fd);
	map_after(chroot("new"), fd);
	map_after(unlink("/second"), fd);
	return 0;
}
