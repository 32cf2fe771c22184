// SPDX-License-Identifier: GPL-2.0
/* File operations that never follow a symbolic link in the last component of a path. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/device/os/files.h"
#include "tools/device/os/text.h"

#define DRAFT_NAME	".%s.new"

void close_fd(int *fd)
{
	int error = errno;

	if (*fd >= 0)
		close(*fd);
	*fd = -1;
	errno = error;
}

ssize_t read_file(int dir, const char *name, void *data, size_t size)
{
	int fd = openat(dir, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
	char *text = data;
	size_t done = 0;
	ssize_t got = 0;

	text[0] = '\0';
	if (fd < 0)
		return -1;
	while (done < size - 1) {
		got = read(fd, text + done, size - 1 - done);
		if (got <= 0)
			break;
		done += got;
	}
	text[done] = '\0';
	close_fd(&fd);
	return got < 0 ? -1 : (ssize_t)done;
}

int write_kernel_file(const char *path, const char *text)
{
	int fd = open(path, O_WRONLY | O_NOFOLLOW | O_CLOEXEC);
	size_t size = strlen(text);
	bool failed = fd < 0 || write_fully(fd, text, size) != size;

	close_fd(&fd);
	return failed ? -1 : 0;
}

int open_plain_file(int dir, const char *name, int flags)
{
	int fd = openat(dir, name, flags | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0600);
	struct stat status;

	if (fd >= 0 && (fstat(fd, &status) || !S_ISREG(status.st_mode) || status.st_nlink > 1)) {
		close_fd(&fd);
		errno = ELOOP;
	}
	return fd;
}

int create_file(int dir, const char *name, mode_t mode)
{
	unlinkat(dir, name, 0);
	return openat(dir, name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
}

int sync_file(int fd)
{
	/* Pipes, devices and the directories of some file systems have nothing to sync. */
	return fsync(fd) && errno != EINVAL ? -1 : 0;
}

int open_parent(const char *path)
{
	char parent[PATH_MAX];

	snprintf(parent, sizeof(parent), "%.*s.", (int)(base_name(path) - path), path);
	return open_dir(AT_FDCWD, parent);
}

void sync_name(const char *path)
{
	int dir = open_parent(path);

	sync_file(dir);
	close_fd(&dir);
}

int draft_begin(int dir, const char *name)
{
	char draft[NAME_MAX + 1];

	snprintf(draft, sizeof(draft), DRAFT_NAME, name);
	return create_file(dir, draft, 0600);
}

int draft_end(int dir, const char *name, int fd, bool keep)
{
	char draft[NAME_MAX + 1];
	int error;

	snprintf(draft, sizeof(draft), DRAFT_NAME, name);
	keep = keep && !sync_file(fd);
	close_fd(&fd);
	if (keep && !renameat(dir, draft, dir, name))
		return sync_file(dir);
	error = errno;
	unlinkat(dir, draft, 0);
	errno = error;
	return -1;
}

int publish_file(int dir, const char *name, const void *data, size_t size)
{
	int fd = draft_begin(dir, name);

	return fd < 0 ? -1 : draft_end(dir, name, fd, write_fully(fd, data, size) == size);
}

int publish_copy(int dir, const char *name, int source, off_t size)
{
	int fd = draft_begin(dir, name);
	char block[16384];
	ssize_t got;

	if (fd < 0)
		return -1;
	for (off_t done = 0; ; done += got) {
		got = pread(source, block, MIN(size - done, (off_t)sizeof(block)), done);
		if (got <= 0 || write_fully(fd, block, got) != (size_t)got)
			return draft_end(dir, name, fd, !got);
	}
}

bool name_exists(int dir, const char *name)
{
	struct stat status;

	return !fstatat(dir, name, &status, AT_SYMLINK_NOFOLLOW);
}

bool name_refers_to(int dir, const char *name, int fd)
{
	struct stat named, opened;

	return !fstatat(dir, name, &named, AT_SYMLINK_NOFOLLOW) && !fstat(fd, &opened) &&
	       named.st_dev == opened.st_dev && named.st_ino == opened.st_ino;
}

int open_dir(int parent, const char *name)
{
	return openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

DIR *list_dir(int parent, const char *name)
{
	int fd = open_dir(parent, name);
	DIR *list = fd < 0 ? NULL : fdopendir(fd);

	if (!list)
		close_fd(&fd);
	return list;
}

static int make_dir(const char *path)
{
	if (mkdir(path, 0755))
		return errno == EEXIST ? 0 : -1;
	sync_name(path);
	return 0;
}

int make_dirs(const char *path)
{
	char parent[PATH_MAX];

	if (!*path || !copy_text(parent, sizeof(parent), path)) {
		errno = *path ? ENAMETOOLONG : ENOENT;
		return -1;
	}
	for (char *slash = strchr(parent + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
		*slash = '\0';
		make_dir(parent);
		*slash = '/';
	}
	return make_dir(path);
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the tree, and no deeper than open files go */
int remove_tree(int parent, const char *name)
{
	const struct dirent *entry;
	DIR *list;

	if (!unlinkat(parent, name, 0) || errno == ENOENT)
		return 0;
	list = errno == EISDIR ? list_dir(parent, name) : NULL;
	if (!list)
		return -1;
	while ((entry = readdir(list)))
		if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
			remove_tree(dirfd(list), entry->d_name);
	closedir(list);
	return unlinkat(parent, name, AT_REMOVEDIR);
}
