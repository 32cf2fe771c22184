// SPDX-License-Identifier: GPL-2.0
/*
 * The guest's first process. It runs the stages of /etc/stages, and connects
 * them to the host. It sleeps while the command prints nothing, so it stays out
 * of profiles. If init exits, the kernel panics, and the host shows the console.
 */
#include <err.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "selftests/vm/guest/link.h"

#define CHUNK_SIZE	65536

struct pipe {
	int reader, writer;
};

static struct pipe make_pipe(void)
{
	int ends[2];

	if (pipe2(ends, O_CLOEXEC))
		err(1, "pipe");
	return (struct pipe){ ends[0], ends[1] };
}

static pid_t start_stage(const char *stage, int in, int out, int errors)
{
	pid_t pid = fork();
	sigset_t none;

	if (pid < 0)
		err(1, "fork");
	if (pid)
		return pid;

	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, NULL);
	setsid();
	dup2(in, STDIN_FILENO);
	dup2(out, STDOUT_FILENO);
	dup2(errors, STDERR_FILENO);
	execl("/bin/busybox", "sh", "/etc/stages", stage, NULL);
	err(1, "/bin/busybox");
}

static void expect_success(pid_t pid, const char *stage)
{
	int status;

	if (waitpid(pid, &status, 0) < 0 || status)
		errx(1, "the stage '%s' failed", stage);
}

/* Returns whether there was anything to forward. */
static bool forward(int fd, enum link_channel channel)
{
	static char chunk[CHUNK_SIZE];
	ssize_t size = read(fd, chunk, sizeof(chunk));

	if (size > 0)
		link_send(channel, chunk, size);
	return size > 0;
}

static void prepare(void)
{
	struct pipe archive = make_pipe();
	pid_t pid = start_stage("prepare", archive.reader, STDOUT_FILENO, STDERR_FILENO);

	if (!link_copy_input(archive.writer))
		err(1, "passing on the host's files");
	close(archive.reader);
	close(archive.writer);
	expect_success(pid, "prepare");
}

/* Reaps children, orphaned daemons included. Returns whether @command has exited. */
static bool reap(pid_t command, uint8_t *exit_status)
{
	int status;
	pid_t pid;

	while ((pid = waitpid(-1, &status, WNOHANG)) > 0) {
		if (pid != command)
			continue;
		*exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
		return true;
	}
	return false;
}

static void interrupt_poll(int signal)
{
	(void)signal;
}

/* Returns when the command exits, without waiting for EOF: a daemon may keep the pipes open. */
static uint8_t run_command(void)
{
	struct pipe out = make_pipe(), errors = make_pipe();
	struct pollfd pipes[] = {
		[LINK_STDOUT] = { .fd = out.reader, .events = POLLIN },
		[LINK_STDERR] = { .fd = errors.reader, .events = POLLIN },
	};
	sigset_t child, unblocked;
	uint8_t status;
	bool ended;
	pid_t pid;

	sigemptyset(&child);
	sigaddset(&child, SIGCHLD);
	sigprocmask(SIG_BLOCK, &child, &unblocked);
	signal(SIGCHLD, interrupt_poll);
	fcntl(out.reader, F_SETFL, O_NONBLOCK);
	fcntl(errors.reader, F_SETFL, O_NONBLOCK);

	pid = start_stage("command", open("/dev/null", O_RDONLY | O_CLOEXEC),
			  out.writer, errors.writer);
	do {
		ppoll(pipes, 2, NULL, &unblocked);
		ended = reap(pid, &status);
		/* One read empties a pipe, which holds no more than a chunk. */
		forward(out.reader, LINK_STDOUT);
		forward(errors.reader, LINK_STDERR);
	} while (!ended);
	return status;
}

static void finish(void)
{
	struct pipe archive = make_pipe();
	pid_t pid;

	/* Stop any processes that are left, so that no file changes while it is packed. */
	kill(-1, SIGSTOP);
	pid = start_stage("finish", STDIN_FILENO, archive.writer, STDERR_FILENO);
	close(archive.writer);
	while (forward(archive.reader, LINK_ARCHIVE))
		;
	expect_success(pid, "finish");
}

int main(void)
{
	const char *address = getenv("link_window");
	uint8_t status;

	mkdir("/dev", 0755);
	if (mount("devtmpfs", "/dev", "devtmpfs", 0, NULL))
		err(1, "mounting /dev");
	if (!address || !link_open((off_t)strtoul(address, NULL, 0)))
		err(1, "mapping the link_window of the kernel's command line");

	prepare();
	status = run_command();
	finish();
	link_send(LINK_STATUS, &status, sizeof(status));
	for (;;)
		pause();
}
