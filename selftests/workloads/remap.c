// SPDX-License-Identifier: GPL-2.0
/* Maps a file as code and unmaps it again, many times, at changing addresses. */
#include <fcntl.h>
#include <sys/mman.h>

#include "selftests/workloads/workload.h"

#define PLACES	16

int main(int argc, char **argv)
{
	size_t page = getpagesize();
	unsigned long long start;
	char *area;
	int fd;

	if (argc != 3)
		errx(2, "usage: remap FILE TIMES");
	fd = open(argv[1], O_RDONLY);
	area = mmap(NULL, PLACES * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	if (fd < 0 || area == MAP_FAILED || munmap(area, PLACES * page))
		err(1, "%s", argv[1]);

	start = now_ns();
	for (unsigned long left = positive_number(argv[2]); left; left--) {
		void *code = mmap(area + left % PLACES * page, page, PROT_READ | PROT_EXEC,
				  MAP_PRIVATE, fd, 0);

		if (code == MAP_FAILED || munmap(code, page))
			err(1, "mmap");
	}
	log_span(start, "remap", "main");
	return 0;
}
