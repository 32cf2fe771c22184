// SPDX-License-Identifier: GPL-2.0
/* Opens a session directory, and creates and rotates the recordings in it. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driver/uapi/abi.h"
#include "tools/device/os/files.h"
#include "tools/device/os/message.h"
#include "tools/device/session/repair.h"
#include "tools/device/session/session.h"

static int fail_to_open(struct session *session, const char *name)
{
	int error = errno;

	session_close(session);
	if (error == ELOOP || error == ENOTDIR)
		return fail("%s/%s is a link or a file, not a directory; remove it, or choose another session directory",
			    session->path, name);
	return fail("cannot use the session directory %s: %s", session->path, strerror(error));
}

/* The session directory itself may be a symbolic link, if root or the caller owns the link. */
static int open_root(const char *path)
{
	struct stat status;

	if (!lstat(path, &status) && S_ISLNK(status.st_mode) &&
	    (!status.st_uid || status.st_uid == geteuid()))
		return open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	return open_dir(AT_FDCWD, path);
}

int session_create(struct session *session, const char *path)
{
	*session = (struct session){ path, make_dirs(path) ? -1 : open_root(path), -1 };
	if (session->root < 0)
		return fail_to_open(session, "");
	if (!mkdirat(session->root, SESSION_SAMPLES, 0755) || errno == EEXIST)
		session->samples = open_dir(session->root, SESSION_SAMPLES);
	return session->samples < 0 ? fail_to_open(session, SESSION_SAMPLES) : 0;
}

int session_find(struct session *session, const char *path)
{
	*session = (struct session){ path, open_root(path), -1 };
	if (session->root < 0)
		return errno == ENOENT ? 0 : fail_to_open(session, "");
	session->samples = open_dir(session->root, SESSION_SAMPLES);
	if (session->samples < 0 && errno != ENOENT)
		return fail_to_open(session, SESSION_SAMPLES);
	return 1;
}

void session_close(struct session *session)
{
	close_fd(&session->samples);
	close_fd(&session->root);
}

/* Makes the name NAME.N with the first N that is free or, with @last_used, the N before it. */
static void numbered_name(int dir, const char *name, bool last_used, char result[NAME_MAX])
{
	unsigned int number = 0;

	do {
		snprintf(result, NAME_MAX, "%s.%u", name, ++number);
	} while (name_exists(dir, result));
	if (last_used)
		snprintf(result, NAME_MAX, "%s.%u", name, number - 1);
}

static int give_number(int dir, const char *name)
{
	char numbered[NAME_MAX];

	if (!name_exists(dir, name))
		return 0;
	numbered_name(dir, name, false, numbered);
	return renameat(dir, name, dir, numbered);
}

static int move_aside(int dir, const char *name)
{
	if (strcmp(name, SESSION_CURRENT) != 0 || !name_exists(dir, name))
		return give_number(dir, name);
	if (give_number(dir, SESSION_PREVIOUS))
		return -1;
	return renameat(dir, name, dir, SESSION_PREVIOUS);
}

/* Undoes move_aside() of "current". */
static void move_back(int dir)
{
	char older[NAME_MAX];

	if (renameat(dir, SESSION_PREVIOUS, dir, SESSION_CURRENT))
		return;
	numbered_name(dir, SESSION_PREVIOUS, true, older);
	renameat(dir, older, dir, SESSION_PREVIOUS);
}

bool session_repair(const struct session *session)
{
	int dir = open_dir(session->samples, SESSION_CURRENT);
	bool was_unfinished = dir >= 0 && repair_recording(dir, OP_RECORDING_FILE);

	close_fd(&dir);
	if (was_unfinished)
		warn_user("the last recorder in %s was killed, lost power or could not write; its recording is kept, at least up to its last dump",
			  session->path);
	return was_unfinished;
}

int session_new_recording(const struct session *session, const char *name)
{
	bool had_current = !strcmp(name, SESSION_CURRENT) && name_exists(session->samples, name);
	bool is_free = !move_aside(session->samples, name);
	int dir = -1;

	if (is_free && !mkdirat(session->samples, name, 0700))
		dir = open_dir(session->samples, name);
	if (dir >= 0 && !sync_file(session->samples) && !sync_file(session->root))
		return dir;
	fail("cannot create %s/" SESSION_SAMPLES "/%s: %s", session->path, name, strerror(errno));
	close_fd(&dir);
	if (is_free && had_current)
		move_back(session->samples);
	return -1;
}

bool session_has_current(const char *path)
{
	char current[PATH_MAX];

	snprintf(current, sizeof(current), "%s/" SESSION_SAMPLES "/" SESSION_CURRENT, path);
	return name_exists(AT_FDCWD, current);
}

void session_undo_current(const char *path, bool had_current)
{
	struct session session;

	if (session_find(&session, path) <= 0)
		return;
	if (!remove_tree(session.samples, SESSION_CURRENT) && had_current)
		move_back(session.samples);
	session_close(&session);
}
