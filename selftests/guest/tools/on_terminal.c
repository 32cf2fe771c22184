// SPDX-License-Identifier: GPL-2.0
/*
 * Runs a command on a new terminal, shows its output, and types Ctrl-C when a given text appears.
 */
#include <err.h>
#include <pty.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* A shell starts background jobs with SIGINT ignored, so restore it for the command. */
static void run(char **command)
{
	signal(SIGINT, SIG_DFL);
	execvp(*command, command);
}

int main(int argc, char **argv)
{
	static char screen[65536];
	int terminal, status;
	bool typed = false;
	size_t used = 0;
	ssize_t got;
	pid_t child;

	if (argc < 3)
		errx(2, "usage: on_terminal TEXT COMMAND...");
	child = forkpty(&terminal, NULL, NULL, NULL);
	if (!child)
		run(argv + 2);
	if (child <= 0)
		err(2, "%s", argv[2]);
	while ((got = read(terminal, screen + used, sizeof(screen) - 1 - used)) > 0) {
		used += got;
		if (!typed && strstr(screen, argv[1]))
			typed = write(terminal, "\003", 1) == 1;
	}
	fputs(screen, stdout);
	waitpid(child, &status, 0);
	return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
