// SPDX-License-Identifier: GPL-2.0
/* Finds the file of an MMAP2 record, and tells it from another at the same path. */
#include <fcntl.h>
#include <linux/magic.h>
#include <stdio.h>
#include <sys/sysmacros.h>
#include <sys/vfs.h>

#include "tools/device/os/files.h"
#include "tools/device/os/mapped_file.h"

struct mapping_link mapping_link(const struct op_mmap2_record *map)
{
	struct mapping_link link;

	snprintf(link.path, sizeof(link.path), "/proc/%u/map_files/%llx-%llx", map->pid,
		 (unsigned long long)map->start, (unsigned long long)(map->start + map->length));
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
