// SPDX-License-Identifier: GPL-2.0
/*
 * app LIBRARY [COMMAND]: spends time in a library. It then runs the shell command, which replaces
 * the library while that is still loaded, and spends time in the new one. Without a command, it
 * spends time in the vdso and in the oprofile module instead.
 */
#include <dlfcn.h>
#include <fcntl.h>
#include <time.h>

#include "selftests/workloads/workload.h"

static __attribute__((noipa)) void work_in(const char *path, const char *symbol,
					   const char *command)
{
	void *library = dlopen(path, RTLD_NOW);
	void (*run)(unsigned long) = library ? dlsym(library, "run") : NULL;

	if (!run)
		errx(1, "%s", dlerror());
	if (command && system(command))
		errx(1, "'%s' failed", command);
	run_logged(run, 5 * MILLION, "libwork.so", symbol);
	dlclose(library);
}

static void work_in_vdso_and_module(void)
{
	int fd = open("/dev/oprofile/buffer_size", O_RDONLY);
	struct timespec time;
	char text[32];

	for (int i = 0; i < 20000; i++)
		clock_gettime(CLOCK_MONOTONIC_COARSE, &time);
	for (int i = 0; i < 15000; i++) {
		if (pread(fd, text, sizeof(text), 0) <= 0)
			err(1, "buffer_size");
	}
}

int main(int argc, char **argv)
{
	if (argc < 2)
		errx(2, "usage: app LIBRARY [COMMAND]");
	work_in(argv[1], "old_work", argv[2]);
	if (argv[2])
		work_in(argv[1], "new_work", NULL);
	else
		work_in_vdso_and_module();
	return 0;
}
