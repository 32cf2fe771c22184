// SPDX-License-Identifier: GPL-2.0
/* Stands in for a board's application: takes memory until only so many KiB are available. */
#include <string.h>
#include <sys/mman.h>

#include "selftests/workloads/workload.h"

#define STEP	(64 * 1024)

static long meminfo_kib(const char *key)
{
	FILE *file = fopen("/proc/meminfo", "r");
	char line[80];

	while (file && fgets(line, sizeof(line), file)) {
		if (!strncmp(line, key, strlen(key))) {
			fclose(file);
			return strtol(line + strlen(key), NULL, 10);
		}
	}
	errx(1, "cannot read %s", key);
}

int main(int argc, char **argv)
{
	if (argc != 2)
		errx(2, "usage: hog KIB_TO_LEAVE");
	while (meminfo_kib("MemAvailable:") - meminfo_kib("SReclaimable:") >
	       (long)positive_number(argv[1]))
		if (mmap(NULL, STEP, PROT_READ | PROT_WRITE,
			 MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0) == MAP_FAILED)
			err(1, "mmap");
	dprintf(STDOUT_FILENO, "ready\n");
	return pause();
}
