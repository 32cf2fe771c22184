// SPDX-License-Identifier: GPL-2.0
/* A session folder and its recordings. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/device/os/files.h"
#include "tools/device/os/message.h"
#include "tools/device/session/repair.h"
#include "tools/device/session/session.h"

static int fail_to_open(struct session *session, const char *name)
{
	int error = errno;

	session_close(session);
	if (error == ELOOP || error == ENOTDIR)
		return fail("%s/%s is a link or a file, not a folder; remove it, or choose another session folder",
			    session->path, name);
	return fail("cannot use the session folder %s: %s", session->path, strerror(error));
}

/* The folder itself may be a link, provided that no other user made it. */
static int open_root(const char *path)
{
	struct stat status;

	if (!lstat(path, &status) && S_ISLNK(status.st_mode) &&
	    (!status.st_uid || status.st_uid == geteuid()))
		return open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	return open_folder(AT_FDCWD, path);
}

int session_create(struct session *session, const char *path)
{
	*session = (struct session){ path, make_folders(path) ? -1 : open_root(path), -1 };
	if (session->root < 0)
		return fail_to_open(session, "");
	if (!mkdirat(session->root, SESSION_SAMPLES, 0755) || errno == EEXIST)
		session->samples = open_folder(session->root, SESSION_SAMPLES);
	return session->samples < 0 ? fail_to_open(session, SESSION_SAMPLES) : 0;
}

int session_find(struct session *session, const char *path)
{
	*session = (struct session){ path, open_root(path), -1 };
	if (session->root < 0)
		return errno == ENOENT ? 0 : fail_to_open(session, "");
	session->samples = open_folder(session->root, SESSION_SAMPLES);
	if (session->samples < 0 && errno != ENOENT)
		return fail_to_open(session, SESSION_SAMPLES);
	return 1;
}

void session_close(struct session *session)
{
	close_fd(&session->samples);
	close_fd(&session->root);
}

/* Gives NAME.N for the first N that is free, or for the one before it. */
static void numbered_name(int folder, const char *name, bool last_used, char result[NAME_MAX])
{
	unsigned int number = 0;

	do {
		snprintf(result, NAME_MAX, "%s.%u", name, ++number);
	} while (name_exists(folder, result));
	if (last_used)
		snprintf(result, NAME_MAX, "%s.%u", name, number - 1);
}

static int give_number(int folder, const char *name)
{
	char numbered[NAME_MAX];

	if (!name_exists(folder, name))
		return 0;
	numbered_name(folder, name, false, numbered);
	return renameat(folder, name, folder, numbered);
}

static int move_aside(int folder, const char *name)
{
	if (strcmp(name, SESSION_CURRENT) != 0 || !name_exists(folder, name))
		return give_number(folder, name);
	if (give_number(folder, SESSION_PREVIOUS))
		return -1;
	return renameat(folder, name, folder, SESSION_PREVIOUS);
}

/* Undoes move_aside() of "current". */
static void move_back(int folder)
{
	char older[NAME_MAX];

	if (renameat(folder, SESSION_PREVIOUS, folder, SESSION_CURRENT))
		return;
	numbered_name(folder, SESSION_PREVIOUS, true, older);
	renameat(folder, older, folder, SESSION_PREVIOUS);
}

bool session_mend(const struct session *session)
{
	int folder = open_folder(session->samples, SESSION_CURRENT);
	bool was_unfinished = folder >= 0 && unfinished_mend(folder);

	close_fd(&folder);
	if (was_unfinished)
		warn_user("the last recorder in %s was killed, lost power or could not write; its recording is kept, at least up to its last dump",
			  session->path);
	return was_unfinished;
}

int session_new_recording(const struct session *session, const char *name)
{
	bool had_current = !strcmp(name, SESSION_CURRENT) && name_exists(session->samples, name);
	bool is_free = !move_aside(session->samples, name);
	int folder = -1;

	if (is_free && !mkdirat(session->samples, name, 0700))
		folder = open_folder(session->samples, name);
	if (folder >= 0 && !sync_file(session->samples) && !sync_file(session->root))
		return folder;
	fail("cannot create %s/" SESSION_SAMPLES "/%s: %s", session->path, name, strerror(errno));
	close_fd(&folder);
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
