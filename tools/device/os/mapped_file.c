// SPDX-License-Identifier: GPL-2.0
/* Finds the file of an MMAP2 record, and tells it from another at the same path. */
#include <fcntl.h>
#include <linux/magic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/sysmacros.h>
#include <sys/vfs.h>

#include "tools/device/os/files.h"
#include "tools/device/os/mapped_file.h"
#include "tools/device/os/text.h"

/*
 * A link is named by its mapping's present range. A loader first maps a file's whole span and
 * then covers the end with the data, so where the code comes first, as on ARM, only the start
 * is still that of the record.
 */
struct mapping_link mapping_link(const struct op_mmap2_record *map)
{
	struct mapping_link link;
	size_t name_at = snprintf(link.path, sizeof(link.path), "/proc/%u/map_files/", map->pid);
	const struct dirent *entry;
	struct stat status;
	DIR *links;

	snprintf(link.path + name_at, sizeof(link.path) - name_at, "%llx-%llx",
		 (unsigned long long)map->start, (unsigned long long)(map->start + map->length));
	if (!lstat(link.path, &status))
		return link;
	link.path[name_at - 1] = '\0';
	links = list_dir(AT_FDCWD, link.path);
	link.path[name_at - 1] = '/';
	if (!links)
		return link;
	while ((entry = readdir(links))) {
		if (*entry->d_name != '.' && strtoull(entry->d_name, NULL, 16) == map->start) {
			copy_text(link.path + name_at, sizeof(link.path) - name_at, entry->d_name);
			break;
		}
	}
	closedir(links);
	return link;
}

/*
 * On file systems such as Btrfs and overlayfs, stat() reports an anonymous device (major 0) that
 * differs from the one in the record, so only the inode can be compared. tmpfs is anonymous too,
 * but reports its true device, and must match: every mount numbers its inodes from 1.
 */
static bool may_hide_device(const char *path, const struct stat *file)
{
	struct statfs system;

	return !major(file->st_dev) && !statfs(path, &system) && system.f_type != TMPFS_MAGIC;
}

bool is_mapped_file(const struct op_mmap2_record *map, const char *path, const struct stat *file)
{
	return S_ISREG(file->st_mode) && file->st_ino == map->file.inode &&
	       (file->st_dev == makedev(map->file.major, map->file.minor) ||
		may_hide_device(path, file));
}

int open_mapped_file(const struct op_mmap2_record *map, const char *path, struct stat *file)
{
	int fd;

	/* Look before opening, since opening a device can have side effects. */
	if (stat(path, file) || !is_mapped_file(map, path, file))
		return -1;
	fd = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
	if (fd >= 0 && (fstat(fd, file) || !is_mapped_file(map, path, file)))
		close_fd(&fd);
	return fd;
}
