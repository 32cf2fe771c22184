// SPDX-License-Identifier: GPL-2.0
/* Runs the command that operf or ocount measures. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/device/os/child.h"
#include "tools/device/os/files.h"
#include "tools/device/os/message.h"

#define EXIT_NOT_EXECUTABLE	126
#define EXIT_NOT_FOUND		127
#define EXIT_SIGNAL_BASE	128
#define DEFAULT_PATH		"/bin:/usr/bin"

/*
 * Like execvp(), except that a file which is not a program is never handed to the shell.
 * Returns an errno value.
 */
static int execute(char **argv)
{
	const char *dirs = getenv("PATH");
	char path[PATH_MAX];
	int error = ENOENT;

	if (!*argv[0] || strchr(argv[0], '/')) {
		execv(argv[0], argv);
		return errno;
	}
	for (const char *next = dirs ? dirs : DEFAULT_PATH; next;) {
		int length = (int)strcspn(next, ":");

		if (snprintf(path, sizeof(path), "%.*s%s%s", length, next, length ? "/" : "",
			     argv[0]) < PATH_MAX) {
			execv(path, argv);
			if (errno == EACCES)
				error = errno;
			else if (errno != ENOENT && errno != ENOTDIR)
				return errno;
		}
		next = next[length] ? next + length + 1 : NULL;
	}
	return error;
}

static _Noreturn void wait_and_execute(int go, int report, char **argv)
{
	int error;
	char byte;

	if (read(go, &byte, 1) != 1)
		_exit(EXIT_FAILURE);
	error = execute(argv);
	write_fully(report, &error, sizeof(error));
	_exit(error == ENOENT ? EXIT_NOT_FOUND : EXIT_NOT_EXECUTABLE);
}

int child_spawn(struct child *child, char **argv, bool stdout_to_stderr)
{
	int go[2], report[2];

	child->name = argv[0];
	child->pid = pipe2(go, O_CLOEXEC) || pipe2(report, O_CLOEXEC) ? -1 : fork();
	if (child->pid < 0)
		return fail("cannot start %s: %s", child->name, strerror(errno));
	close(go[!child->pid]);
	close(report[!!child->pid]);
	if (!child->pid) {
		if (stdout_to_stderr)
			dup2(STDERR_FILENO, STDOUT_FILENO);
		wait_and_execute(go[0], report[1], argv);
	}
	child->go = go[1];
	child->report = report[0];
	return 0;
}

int child_release(struct child *child)
{
	ssize_t got;
	int error;

	write_fully(child->go, "", 1);
	close_fd(&child->go);
	/* The child sends an errno if its exec fails. A successful exec just closes the pipe. */
	got = read(child->report, &error, sizeof(error));
	close_fd(&child->report);
	if (got != sizeof(error))
		return 0;
	child_has_ended(child, true);
	return fail("cannot run %s: %s%s", child->name, strerror(error),
		    error == ENOEXEC ? "; a script needs a #! line" : "");
}

bool child_has_ended(struct child *child, bool wait)
{
	int status;

	if (!child->has_ended && waitpid(child->pid, &status, wait ? 0 : WNOHANG) == child->pid) {
		child->has_ended = true;
		child->status = WIFSIGNALED(status) ? EXIT_SIGNAL_BASE + WTERMSIG(status) :
						      WEXITSTATUS(status);
	}
	return child->has_ended;
}
