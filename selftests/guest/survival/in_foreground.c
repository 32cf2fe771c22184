// SPDX-License-Identifier: GPL-2.0
/* Runs a command with SIGQUIT restored. A shell cannot do that in a background job. */
#include <err.h>
#include <signal.h>
#include <unistd.h>

int main(int argc, char **argv)
{
	if (argc < 2)
		errx(2, "usage: in_foreground COMMAND...");
	signal(SIGQUIT, SIG_DFL);
	execvp(argv[1], argv + 1);
	err(2, "%s", argv[1]);
}
