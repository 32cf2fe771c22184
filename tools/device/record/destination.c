// SPDX-License-Identifier: GPL-2.0
/* Where a recorder writes: a session's "current", a file or standard output. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/device/os/files.h"
#include "tools/device/os/message.h"
#include "tools/device/os/text.h"
#include "tools/device/record/destination.h"
#include "tools/device/session/repair.h"
#include "tools/device/session/session.h"

static int fail_to_create(const char *path)
{
	return fail("cannot create %s: %s", path, strerror(errno));
}

static int begin_output(struct recording *recording, const struct settings *settings, int fd)
{
	if (fd < 0)
		return -1;
	output_begin(&recording->output, fd, recording->path, settings->max_size);
	output_sync(&recording->output);
	return recording->output.state == OUTPUT_FAILED ? -1 : 0;
}

static int create_in_folder(struct recording *recording)
{
	int fd;

	recording->mark = unfinished_mark(recording->folder);
	fd = recording->mark < 0 ? -1 : create_file(recording->folder, OP_RECORDING_FILE, 0600);
	/* A dump promises data that survives a power cut, so its name must too. */
	if (fd >= 0 && sync_file(recording->folder))
		close_fd(&fd);
	return fd < 0 ? fail_to_create(recording->path) : fd;
}

int recording_begin_in_session(struct recording *recording, const struct settings *settings)
{
	const char *path = settings->session_dir;
	bool had_current = session_has_current(path);
	struct session session;

	snprintf(recording->path, sizeof(recording->path),
		 "%s/" SESSION_SAMPLES "/" SESSION_CURRENT "/" OP_RECORDING_FILE, path);
	if (session_create(&session, path))
		return -1;
	session_mend(&session);
	recording->folder = session_new_recording(&session, SESSION_CURRENT);
	session_close(&session);
	if (recording->folder < 0)
		return -1;
	if (!begin_output(recording, settings, create_in_folder(recording)))
		return 0;
	recording_end(recording, true);
	session_undo_current(path, had_current);
	return -1;
}

/* A pipe or a device. Another user's would hand that user the samples. */
static int open_special_file(const char *name, const struct stat *named)
{
	struct stat opened;
	int fd;

	if (S_ISLNK(named->st_mode))
		return fail("%s is a link; give the file's own name", name);
	if (named->st_uid && named->st_uid != geteuid())
		return fail("%s belongs to another user; choose another name, or use -o -", name);
	fd = open(name, O_WRONLY | O_NOFOLLOW | O_NOCTTY | O_CLOEXEC);
	if (fd < 0)
		return fail_to_create(name);
	if (!fstat(fd, &opened) && opened.st_dev == named->st_dev && opened.st_ino == named->st_ino)
		return fd;
	close_fd(&fd);
	return fail("%s was replaced while it was opened; choose another name", name);
}

static int create_named_file(const char *name)
{
	char old[PATH_MAX + 8];
	struct stat status;
	bool exists = !lstat(name, &status);
	int fd;

	if (exists && !S_ISREG(status.st_mode))
		return open_special_file(name, &status);
	snprintf(old, sizeof(old), "%s.old", name);
	if (exists && rename(name, old))
		return fail_to_create(old);
	fd = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
	if (fd < 0)
		return fail_to_create(name);
	sync_name(name);
	return fd;
}

int recording_begin_file(struct recording *recording, const struct settings *settings,
			 const char *name)
{
	bool is_stdout = !strcmp(name, "-");

	copy_text(recording->path, sizeof(recording->path), is_stdout ? "standard output" : name);
	return begin_output(recording, settings, is_stdout ? STDOUT_FILENO : create_named_file(name));
}

void recording_sync(struct recording *recording)
{
	output_sync(&recording->output);
	if (recording->mark >= 0 && recording->output.state != OUTPUT_FAILED)
		unfinished_advance(recording->mark, recording->output.size);
}

void recording_end(struct recording *recording, bool is_whole)
{
	if (recording->output.fd != STDOUT_FILENO)
		close_fd(&recording->output.fd);
	if (recording->mark >= 0 && is_whole)
		unfinished_clear(recording->folder);
	close_fd(&recording->mark);
	if (recording->folder >= 0 && !is_whole)
		unfinished_mend(recording->folder);
	close_fd(&recording->folder);
}
