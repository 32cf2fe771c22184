// SPDX-License-Identifier: GPL-2.0
/* loader LIBRARY...: loads, runs and unloads each in turn, so that they share an address. */
#include <dlfcn.h>

#include "selftests/workloads/workload.h"

int main(int argc, char **argv)
{
	for (int i = 1; i < argc; i++) {
		void *library = dlopen(argv[i], RTLD_NOW);
		void (*work)(unsigned long) = library ? dlsym(library, "work") : NULL;

		if (!work)
			errx(1, "%s", dlerror());
		printf("at %p\n", (void *)work);
		run_logged(work, 60 * MILLION, argv[i], "work");
		dlclose(library);
	}
	return 0;
}
