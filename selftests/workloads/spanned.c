// SPDX-License-Identifier: GPL-2.0
/*
 * spanned COMMAND...: runs a command with its output discarded, and logs its start and end times.
 */
#include <sys/wait.h>

#include "selftests/workloads/workload.h"

int main(int argc, char **argv)
{
	unsigned long long start = now_ns();
	pid_t child;
	int status;

	if (argc < 2)
		errx(2, "usage: spanned COMMAND...");
	child = fork();
	if (!child) {
		if (freopen("/dev/null", "w", stdout))
			execvp(argv[1], argv + 1);
		err(127, "%s", argv[1]);
	}
	if (child < 0 || waitpid(child, &status, 0) < 0 || status)
		errx(1, "%s failed", argv[1]);
	printf("span %d %llu %llu %s command\n", child, start, now_ns(), argv[1]);
	return 0;
}
