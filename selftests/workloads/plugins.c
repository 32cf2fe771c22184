// SPDX-License-Identifier: GPL-2.0
/* Loads, runs and unloads two libraries in turn, so that they share an address. */
#include <dlfcn.h>

#include "selftests/workloads/workload.h"

static void run_plugin(const char *image, const char *symbol, unsigned long instructions)
{
	void *library = dlopen(image, RTLD_NOW);
	void (*work)(unsigned long) = library ? dlsym(library, symbol) : NULL;

	if (!work)
		errx(1, "%s", dlerror());
	run_logged(work, instructions, image, symbol);
	dlclose(library);
}

int main(int argc, char **argv)
{
	if (argc != 2)
		errx(2, "usage: plugins PAIRS");
	/* The two libraries get unequal work, so that a report that swaps them is noticed. */
	for (unsigned long left = positive_number(argv[1]); left; left--) {
		run_plugin("plugin_a.so", "plugin_a", 2 * MILLION);
		run_plugin("plugin_b.so", "plugin_b", MILLION);
	}
	return 0;
}
