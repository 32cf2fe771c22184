// SPDX-License-Identifier: GPL-2.0
/*
 * loader [-p] LIBRARY...: loads, runs and unloads each in turn, so that they share an address.
 * With -p each runs in a child, which maps nothing itself, and all the children have one pid.
 */
#include <dlfcn.h>
#include <fcntl.h>
#include <stdbool.h>
#include <string.h>
#include <sys/wait.h>

#include "selftests/workloads/workload.h"

#define CHILD_PID	20000

/* Returns true in the child, and false in the parent once the child has ended. */
static bool fork_with_same_pid(void)
{
	int last_pid = open("/proc/sys/kernel/ns_last_pid", O_WRONLY);
	pid_t child;

	if (last_pid < 0 || dprintf(last_pid, "%d", CHILD_PID - 1) < 0)
		err(1, "ns_last_pid");
	close(last_pid);
	child = fork();
	if (child < 0 || (child && waitpid(child, NULL, 0) < 0))
		err(1, "cannot run a child");
	return !child;
}

int main(int argc, char **argv)
{
	bool in_children = argc > 1 && !strcmp(argv[1], "-p");

	for (int i = 1 + in_children; i < argc; i++) {
		void *library = dlopen(argv[i], RTLD_NOW);
		void (*work)(unsigned long) = library ? dlsym(library, "work") : NULL;

		if (!work)
			errx(1, "%s", dlerror());
		printf("at %p\n", (void *)work);
		if (!in_children || fork_with_same_pid()) {
			run_logged(work, 60 * MILLION, argv[i], "work");
			if (in_children)
				_exit(0);
		}
		dlclose(library);
	}
	return 0;
}
