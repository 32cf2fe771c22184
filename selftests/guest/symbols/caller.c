// SPDX-License-Identifier: GPL-2.0
/* caller LIBRARY: loads the library, and prints its own pid. */
#include <dlfcn.h>
#include <err.h>
#include <stdio.h>
#include <unistd.h>

int main(int argc, char **argv)
{
	if (argc != 2 || !dlopen(argv[1], RTLD_NOW))
		errx(1, "cannot load the library");
	printf("%d\n", getpid());
	return 0;
}
