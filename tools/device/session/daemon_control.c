// SPDX-License-Identifier: GPL-2.0
/* Starts the daemon of a session directory, asks it for dumps, and ends it. */
#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/device/os/clock.h"
#include "tools/device/os/files.h"
#include "tools/device/session/daemon_control.h"
#include "tools/device/session/daemon_log.h"
#include "tools/device/session/session_lock.h"

#define PATIENCE_SECONDS	30
#define CHECK_INTERVAL_MS	10
#define MAX_ARGUMENTS		16

struct arguments {
	char *words[MAX_ARGUMENTS];
	unsigned int count;
	char text[4 * PATH_MAX];
	size_t used;
};

static PRINTF_LIKE(2) void add_argument(struct arguments *list, const char *format, ...)
{
	char *word = list->text + list->used;
	va_list values;

	va_start(values, format);
	list->used += vsnprintf(word, sizeof(list->text) - list->used, format, values) + 1;
	va_end(values);
	list->words[list->count++] = word;
}

/* opcontrol has already set the module's slots, so the daemon is given no event list. */
int daemon_launch(const struct settings *settings, bool verbose)
{
	struct arguments list = { };
	int status = 0;
	pid_t child;

	add_argument(&list, "oprofiled");
	add_argument(&list, "--session-dir=%s", settings->session_dir);
	if (*settings->images)
		add_argument(&list, "--image=%s", settings->images);
	if (*settings->vmlinux)
		add_argument(&list, "--vmlinux=%s", settings->vmlinux);
	if (*settings->separate)
		add_argument(&list, "--separate=%s", settings->separate);
	if (settings->max_size)
		add_argument(&list, "--max-size=%" PRIu64, settings->max_size);
	if (settings->aggregate)
		add_argument(&list, "--aggregate=%" PRIu64, settings->aggregate);
	if (settings->keep)
		add_argument(&list, "--keep=%" PRIu64, settings->keep);
	if (settings->compress)
		add_argument(&list, "--compress");
	if (verbose)
		add_argument(&list, "--verbose");

	signal(SIGCHLD, SIG_DFL);
	fflush(stdout);
	child = fork();
	if (!child)
		execv("/proc/self/exe", list.words);
	if (child <= 0)
		fail("cannot start oprofiled: %s; is /proc mounted?", strerror(errno));
	if (!child)
		_exit(EXIT_FAILURE);
	return child < 0 || waitpid(child, &status, 0) < 0 || status ? -1 : 0;
}

/*
 * Signals the daemon, and waits until it has exited and closed its files, or has created the
 * file @answer if that is not NULL. Returns false after a timeout.
 */
static bool signal_and_wait(const struct session *session, int daemon, int number, const char *answer)
{
	uint64_t deadline = now_ns() + PATIENCE_SECONDS * NS_PER_SECOND;
	struct pollfd end = { .fd = daemon, .events = POLLIN };

	syscall(SYS_pidfd_send_signal, daemon, number, NULL, 0);
	while (poll(&end, 1, CHECK_INTERVAL_MS) <= 0 && !(answer && name_exists(session->root, answer)))
		if (now_ns() > deadline)
			return false;
	return true;
}

static int with_session(const char *session_dir, int (*action)(const struct session *session))
{
	struct session session;
	int result = session_find(&session, session_dir);

	if (result > 0)
		result = action(&session);
	session_close(&session);
	return result;
}

static int request_dump(const struct session *session)
{
	int daemon, result = session_open_daemon(session, &daemon);

	/*
	 * Ask twice. The first answer may belong to a dump that was already in progress, and
	 * that misses the latest samples.
	 */
	for (int i = 0; i < 2 && daemon >= 0 && !result; i++) {
		if (remove_tree(session->root, SESSION_COMPLETE_DUMP))
			result = fail("cannot remove %s/" SESSION_COMPLETE_DUMP ": %s", session->path,
				      strerror(errno));
		else if (!signal_and_wait(session, daemon, SIGHUP, SESSION_COMPLETE_DUMP))
			result = fail("oprofiled has not answered for %d seconds; see its log in %s/" SESSION_SAMPLES,
				      PATIENCE_SECONDS, session->path);
	}
	close_fd(&daemon);
	return result;
}

static int request_end(const struct session *session)
{
	int daemon, result = session_open_daemon(session, &daemon);

	if (daemon >= 0 && !signal_and_wait(session, daemon, SIGTERM, NULL)) {
		signal_and_wait(session, daemon, SIGKILL, NULL);
		result = fail("oprofiled did not end within %d seconds and was killed; its last samples may be missing",
			      PATIENCE_SECONDS);
	}
	close_fd(&daemon);
	return result;
}

int daemon_dump(const char *session_dir)
{
	return with_session(session_dir, request_dump);
}

/* A daemon that keeps no window leaves the file alone. */
static int dump_with_request(const struct session *session, const char *request)
{
	int fd = create_file(session->root, request, 0600), result;

	if (fd < 0)
		return fail("cannot create %s/%s: %s", session->path, request, strerror(errno));
	close_fd(&fd);
	result = request_dump(session);
	if (!unlinkat(session->root, request, 0) || result)
		return result;
	return log_show_problems(session);
}

int daemon_request(const char *session_dir, const char *request)
{
	struct session session;
	int daemon = -1, result = session_find(&session, session_dir);

	if (result > 0)
		result = session_open_daemon(&session, &daemon);
	if (daemon >= 0)
		result = dump_with_request(&session, request);
	close_fd(&daemon);
	session_close(&session);
	return result;
}

int daemon_end(const char *session_dir)
{
	return with_session(session_dir, request_end);
}

static int repair(const struct session *session)
{
	return session_repair(session);
}

int daemon_repair(const char *session_dir)
{
	return with_session(session_dir, repair);
}

int daemon_show_problems(const char *session_dir)
{
	return with_session(session_dir, log_show_problems);
}
