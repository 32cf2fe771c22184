// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: typist COMMAND [TEXT KEYS]...
 *
 * Runs a shell command on a new terminal that, like a serial console, does not know its size.
 * Waits for each TEXT in turn, and then types its KEYS. Copies the terminal's output, and ends
 * with the command's status and whether the terminal's modes are as they were.
 */
#include <err.h>
#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#include <utmp.h>

#define PATIENCE_MS	5000

static char output[1 << 20];
static size_t used;

static int read_more(int terminal, int timeout_ms)
{
	struct pollfd source = { .fd = terminal, .events = POLLIN };
	ssize_t got = poll(&source, 1, timeout_ms) ? read(terminal, output + used, sizeof(output) - 1 - used) : 0;

	used += got > 0 ? got : 0;
	return got > 0;
}

/* A shell starts background jobs with SIGINT and SIGQUIT ignored, so restore them. */
static void run(int device, const char *command)
{
	signal(SIGINT, SIG_DFL);
	signal(SIGQUIT, SIG_DFL);
	login_tty(device);
	execlp("sh", "sh", "-c", command, NULL);
	err(2, "sh");
}

int main(int argc, char **argv)
{
	struct termios before = { }, after = { };
	int terminal, device, status;
	size_t seen = 0;
	pid_t child;

	if (argc % 2 || openpty(&terminal, &device, NULL, NULL, NULL) || tcgetattr(device, &before))
		errx(2, "usage: typist COMMAND [TEXT KEYS]...");
	child = fork();
	if (!child)
		run(device, argv[1]);
	for (int i = 2; i < argc; i += 2) {
		for (time_t end = time(NULL) + PATIENCE_MS / 1000; !strstr(output + seen, argv[i]);)
			if (time(NULL) > end || !read_more(terminal, PATIENCE_MS))
				errx(1, "no \"%s\" in: %s", argv[i], output + seen);
		seen = strstr(output + seen, argv[i]) - output + 1;
		if (write(terminal, argv[i + 1], strlen(argv[i + 1])) < 0)
			err(1, "write");
	}
	while (!waitpid(child, &status, WNOHANG))
		read_more(terminal, 10);
	while (read_more(terminal, 10))
		continue;
	tcgetattr(terminal, &after);
	printf("%s\nstatus %d, modes %s\n", output,
	       WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
	       before.c_lflag == after.c_lflag && !memcmp(before.c_cc, after.c_cc, NCCS) ?
	       "restored" : "changed");
	return 0;
}
