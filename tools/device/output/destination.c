// SPDX-License-Identifier: GPL-2.0
/* Creates and closes a recording: in a session directory, in a file, or on standard output. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/device/os/files.h"
#include "tools/device/os/message.h"
#include "tools/device/os/text.h"
#include "tools/device/output/destination.h"
#include "tools/device/session/repair.h"
#include "tools/device/session/session.h"

static int fail_to_create(const char *path)
{
	return fail("cannot create %s: %s", path, strerror(errno));
}

static int begin_output(struct destination *destination, const struct settings *settings, int fd)
{
	if (fd < 0)
		return -1;
	/* With --keep the limit is on memory. Cutting a save short would lose its latest samples. */
	output_begin(&destination->output, fd, destination->path, settings->keep ? 0 : settings->max_size);
	output_sync(&destination->output);
	return destination->output.state == OUTPUT_FAILED ? -1 : 0;
}

static int create_in_dir(struct destination *destination)
{
	int fd;

	if (output_check_space(destination->dir, destination->path))
		return -1;
	destination->mark = repair_mark_create(destination->dir, OP_RECORDING_FILE);
	fd = destination->mark < 0 ? -1 : create_file(destination->dir, OP_RECORDING_FILE, 0600);
	/* A dump must survive a power cut, so sync the file's directory entry as well. */
	if (fd >= 0 && sync_file(destination->dir))
		close_fd(&fd);
	return fd < 0 ? fail_to_create(destination->path) : fd;
}

int destination_begin_in_session(struct destination *destination, const struct settings *settings)
{
	const char *path = settings->session_dir;
	bool had_current = session_has_current(path);
	struct session session;

	snprintf(destination->path, sizeof(destination->path),
		 "%s/" SESSION_SAMPLES "/" SESSION_CURRENT "/" OP_RECORDING_FILE, path);
	if (session_create(&session, path))
		return -1;
	session_repair(&session);
	destination->dir = session_new_recording(&session, SESSION_CURRENT);
	session_close(&session);
	if (destination->dir < 0)
		return -1;
	if (!begin_output(destination, settings, create_in_dir(destination)))
		return 0;
	destination_end(destination, true);
	session_undo_current(path, had_current);
	return -1;
}

/* Opens a pipe or a device. One that another user owns would give that user the samples. */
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

bool destination_repair_file(const char *name)
{
	int dir = open_parent(name);
	bool was_unfinished = dir >= 0 && repair_recording(dir, base_name(name));

	close_fd(&dir);
	if (was_unfinished)
		warn_user("the recorder of %s was killed, lost power or could not write; its recording is repaired and kept",
			  name);
	return was_unfinished;
}

static int create_named_file(struct destination *destination, const char *name)
{
	char old[PATH_MAX + 8];
	struct stat status;
	bool exists = !lstat(name, &status);
	int fd;

	if (exists && !S_ISREG(status.st_mode))
		return open_special_file(name, &status);
	destination_repair_file(name);
	destination->dir = open_parent(name);
	if (output_check_space(destination->dir, name))
		return -1;
	snprintf(old, sizeof(old), "%s.old", name);
	if (exists && rename(name, old))
		return fail_to_create(old);
	fd = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
	if (fd < 0)
		return fail_to_create(name);
	destination->mark = repair_mark_create(destination->dir, base_name(name));
	if (destination->mark < 0)
		warn_user("cannot mark %s as unfinished: %s; after a crash it will not be repaired", name,
			  strerror(errno));
	sync_file(destination->dir);
	return fd;
}

int destination_begin_file(struct destination *destination, const struct settings *settings,
			   const char *name)
{
	bool is_stdout = !strcmp(name, "-");

	copy_text(destination->path, sizeof(destination->path), is_stdout ? "standard output" : name);
	return begin_output(destination, settings,
			    is_stdout ? STDOUT_FILENO : create_named_file(destination, name));
}

void destination_sync(struct destination *destination)
{
	output_sync(&destination->output);
	if (destination->mark >= 0 && destination->output.state != OUTPUT_FAILED)
		repair_mark_advance(destination->mark, destination->output.size);
}

void destination_end(struct destination *destination, bool is_whole)
{
	const char *name = base_name(destination->path);

	if (destination->output.fd != STDOUT_FILENO)
		close_fd(&destination->output.fd);
	if (destination->mark >= 0 && is_whole)
		repair_mark_remove(destination->dir, name);
	close_fd(&destination->mark);
	if (destination->dir >= 0 && !is_whole)
		repair_recording(destination->dir, name);
	close_fd(&destination->dir);
}
