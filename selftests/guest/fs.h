/* SPDX-License-Identifier: GPL-2.0 */
/* Helpers for C tests in a guest, to load the module, mount it, and read and write its files. */
#ifndef OPROFILE_GUEST_FS_H
#define OPROFILE_GUEST_FS_H

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/syscall.h>
#include <unistd.h>

#define FS "/dev/oprofile"

/* Reloads and mounts the module, then enters the mount, so that tests can use relative paths. */
static inline void mount_fresh(void)
{
	if (system(". ../lib.sh && reset_guest && mount_fs") || chdir(FS))
		errx(1, "cannot mount " FS);
}

/* This and the next three return 0 or the errno. */
static inline int mount_fs(void)
{
	return mount("nodev", FS, "oprofilefs", 0, NULL) ? errno : 0;
}

static inline int unload(void)
{
	return syscall(SYS_delete_module, "oprofile", O_NONBLOCK) ? errno : 0;
}

static inline int put_bytes(const char *file, const char *bytes, size_t size)
{
	int fd = open(file, O_WRONLY | O_TRUNC);
	int error;

	if (fd < 0)
		return errno;
	error = write(fd, bytes, size) < 0 ? errno : 0;
	close(fd);
	return error;
}

static inline int put(const char *file, const char *text)
{
	return put_bytes(file, text, strlen(text));
}

/* Returns the file's text, in a buffer that the next call overwrites. */
static inline const char *get(const char *file)
{
	static char text[4096];
	int fd = open(file, O_RDONLY);
	ssize_t size = fd < 0 ? -1 : read(fd, text, sizeof(text) - 1);

	if (size < 0)
		err(1, "%s", file);
	text[size] = '\0';
	close(fd);
	return text;
}

static inline unsigned long get_number(const char *file)
{
	return strtoul(get(file), NULL, 10);
}

static inline void sample_cycles(const char *count)
{
	const char *cycles = getenv("OP_CYCLES");

	if (!cycles || put(FS "/0/event", cycles) || put(FS "/0/count", count) ||
	    put(FS "/0/enabled", "1"))
		errx(1, "cannot set up slot 0");
}

static inline void leave_fs(void)
{
	put(FS "/enable", "0");
	umount2(FS, MNT_DETACH);
}

#endif /* OPROFILE_GUEST_FS_H */
