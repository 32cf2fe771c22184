// SPDX-License-Identifier: GPL-2.0
/* Creates files one path component at a time, so that no symbolic link is followed. */
#include "tools/host/common/base/output_dir.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/host/common/base/messages.h"
#include "tools/host/common/base/string_pool.h"

const char *op_confined_path(const char *path)
{
	char *result = op_alloc(strlen(path) + 1, 1), *end = result;

	while (*(path += strspn(path, "/"))) {
		size_t length = strcspn(path, "/");

		if (length == 2 && op_starts_with(path, "..")) {
			end = memrchr(result, '/', end - result) ?: result;
		} else if (length != 1 || *path != '.') {
			if (end != result)
				*end++ = '/';
			end = mempcpy(end, path, length);
		}
		path += length;
	}
	*end = '\0';
	return op_keep(result);
}

void op_require_empty(const char *path)
{
	DIR *dir = opendir(path);
	const struct dirent *entry;

	while (dir && (entry = readdir(dir))) {
		if (strcmp(entry->d_name, ".") && strcmp(entry->d_name, ".."))
			op_die("%s is not empty; name a new directory", path);
	}
	if (dir)
		closedir(dir);
}

/* Opens the subdirectory @name, creating it if needed. @shown is the path for error messages. */
static int enter(int parent, const char *name, const char *shown)
{
	struct stat status;
	int fd = -1, cause;

	if (!mkdirat(parent, name, 0700) || errno == EEXIST)
		fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
	if (fd >= 0)
		return fd;
	cause = errno;
	if (!fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) && S_ISLNK(status.st_mode))
		op_die("cannot write %s: %s is a link, and is not followed; remove it", shown, name);
	op_die("cannot write %s: %s", shown, strerror(cause));
}

struct op_output_dir op_open_output_dir(const char *path)
{
	char *name = op_format("%s", path);
	struct op_output_dir dir;

	/* Drop trailing slashes: with one, open() follows a link in spite of O_NOFOLLOW. */
	for (size_t length = strlen(name); length > 1 && name[length - 1] == '/';)
		name[--length] = '\0';
	for (char *slash = name; *slash && (slash = strchr(slash + 1, '/'));) {
		*slash = '\0';
		mkdir(name, 0777);
		*slash = '/';
	}
	dir.path = op_keep(name);
	dir.fd = enter(AT_FDCWD, dir.path, dir.path);
	return dir;
}

FILE *op_create_in(const struct op_output_dir *dir, const char *path)
{
	char *names = op_format("%s", op_confined_path(path)), *rest = names, *name;
	const char *shown = op_keep(op_format("%s/%s", dir->path, names));
	int parent = dup(dir->fd), fd;
	FILE *file;

	for (name = strsep(&rest, "/"); rest; name = strsep(&rest, "/")) {
		fd = enter(parent, name, shown);
		close(parent);
		parent = fd;
	}
	unlinkat(parent, name, 0);
	fd = openat(parent, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
	file = fd < 0 ? NULL : fdopen(fd, "w");
	if (!file)
		op_die("cannot write %s: %s", shown, strerror(errno));
	close(parent);
	free(names);
	return file;
}

void op_close_in(const struct op_output_dir *dir, const char *path, FILE *file)
{
	bool failed = ferror(file);

	if (fclose(file) || failed)
		op_die("cannot write %s/%s: %s", dir->path, path, strerror(errno));
}
