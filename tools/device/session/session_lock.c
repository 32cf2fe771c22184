// SPDX-License-Identifier: GPL-2.0
/* The lock that says which daemon records in a session directory. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "tools/device/os/files.h"
#include "tools/device/os/message.h"
#include "tools/device/os/process.h"
#include "tools/device/session/session_lock.h"

/*
 * The lock file gets its name only once the pid in it is on the disk. If a power cut left it
 * empty, Android's opcontrol would read pid 0 and signal its own process group.
 */
int session_lock(const struct session *session)
{
	static const char draft[] = "." SESSION_LOCK ".new";
	struct flock lock = { .l_type = F_WRLCK, .l_whence = SEEK_SET };
	int fd = create_file(session->root, draft, 0600);

	if (fd >= 0 && !fcntl(fd, F_SETLK, &lock) && dprintf(fd, "%d", (int)getpid()) > 0 &&
	    !sync_file(fd) && !renameat(session->root, draft, session->root, SESSION_LOCK)) {
		/* Any user may ask for the status. Ignore errors: some file systems lack modes. */
		fchmod(fd, 0644);
		return fd;
	}
	fail("cannot create %s/" SESSION_LOCK ": %s", session->path, strerror(errno));
	unlinkat(session->root, draft, 0);
	close_fd(&fd);
	return -1;
}

/*
 * Asks the kernel who holds the lock instead of reading the file, so stale or damaged contents
 * do no harm. Anyone who can write to the directory could hold a lock there, so also check the
 * holder's name and user.
 */
static pid_t session_daemon(const struct session *session)
{
	struct flock lock = { .l_type = F_RDLCK, .l_whence = SEEK_SET };
	int fd = open_plain_file(session->root, SESSION_LOCK, O_RDONLY);
	bool held = fd >= 0 && !fcntl(fd, F_GETLK, &lock) && lock.l_type == F_WRLCK && lock.l_pid > 0;

	close_fd(&fd);
	if (held && process_is_named(lock.l_pid, "oprofiled") &&
	    (process_is_of_user(lock.l_pid, 0) || process_is_of_user(lock.l_pid, geteuid())))
		return lock.l_pid;
	return 0;
}

pid_t daemon_find(const char *session_dir)
{
	struct session session;
	int found = session_find(&session, session_dir);
	pid_t pid = found > 0 ? session_daemon(&session) : found;

	session_close(&session);
	return pid;
}

int session_open_daemon(const struct session *session, int *daemon)
{
	pid_t pid = session_daemon(session);

	*daemon = pid ? (int)syscall(SYS_pidfd_open, pid, 0) : -1;
	if (pid && *daemon < 0 && errno != ESRCH)
		return fail("cannot reach oprofiled, pid %d: %s", (int)pid, strerror(errno));
	if (*daemon >= 0 && session_daemon(session) != pid)
		close_fd(daemon);
	return 0;
}
