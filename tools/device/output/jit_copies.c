// SPDX-License-Identifier: GPL-2.0
/*
 * Copies JIT maps and jitdump files beside the recording. The maps of most processes are in our
 * /tmp, and are found by listing it. The files of the others can be reached only while their
 * process lives, so they are held open until it has ended.
 */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tools/device/os/clock.h"
#include "tools/device/os/files.h"
#include "tools/device/os/mapped_file.h"
#include "tools/device/os/message.h"
#include "tools/device/os/process.h"
#include "tools/device/os/space.h"
#include "tools/device/os/text.h"
#include "tools/device/os/wall_clock.h"
#include "tools/device/output/jit_copies.h"

/* Any user can create these files. Limit them, so that they cannot fill the disk or stall a dump. */
#define MAX_FILES	1024
#define MAX_MIB		64
/* Each takes up to two descriptors, of the 1,024 that a process usually has. */
#define MAX_SOURCES	256

/* A file that listing our /tmp would not find under the pid that the recording has. */
struct source {
	pid_t pid;
	pid_t own_pid;		/* in the map's name; 0 for a jitdump file */
	int tmp;		/* the process's /tmp; -1 for a jitdump file */
	int fd;			/* -1 until the process has created its map */
};

static struct source sources[MAX_SOURCES];
static size_t source_count;
static pid_t last_followed;

static int dir = -1;
static bool is_following;
/* When the recording and the last update began, less the error of file timestamps. */
static uint64_t began, last_copy;
/* What has been copied for the current recording. */
static struct {
	unsigned int files;
	uint64_t bytes;
	bool has_warned;
} copied;

void jit_copies_begin(int new_dir, uint64_t since)
{
	dir = new_dir;
	is_following = true;
	began = since > FILE_TIME_SLACK ? since - FILE_TIME_SLACK : 0;
	memset(&copied, 0, sizeof(copied));
}

/* The pid in a name of the form PREFIX PID SUFFIX, or 0. */
static pid_t pid_in_name(const char *name, const char *prefix, const char *suffix)
{
	const char *pid = after_prefix(name, prefix);
	size_t digits = pid ? strspn(pid, "0123456789") : 0;

	return digits && digits < 10 && !strcmp(pid + digits, suffix) ?
	       (pid_t)strtol(pid, NULL, 10) : 0;
}

static void copy_file(const char *name, int fd, const struct stat *file)
{
	struct stat copy;
	bool is_new = fstatat(dir, name, &copy, AT_SYMLINK_NOFOLLOW);
	uint64_t bytes = copied.bytes + file->st_size - (is_new ? 0 : copy.st_size);

	if (!is_new && copy.st_size == file->st_size && !stamped_after(file->st_mtim, last_copy))
		return;
	if (copied.files + is_new > MAX_FILES || bytes > (uint64_t)MAX_MIB << 20) {
		if (!copied.has_warned)
			warn_user("%s is not saved: a recording takes %d JIT maps and jitdump files, and %d MiB of them, at most",
				  name, MAX_FILES, MAX_MIB);
		copied.has_warned = true;
	} else if (space_allows_symbols(dir, copied.bytes, file->st_size) &&
		   !publish_copy(dir, name, fd, file->st_size)) {
		copied.files += is_new;
		copied.bytes = bytes;
	} else if (errno != ENOENT) {
		/* ENOENT needs no warning: the recording was reset, and its directory is gone. */
		warn_user("cannot save %s beside the recording: %s; reports will lack those symbols",
			  name, strerror(errno));
	}
}

static bool is_followed(pid_t pid, bool map)
{
	for (size_t i = 0; i < source_count; i++)
		if (sources[i].pid == pid && !!sources[i].own_pid == map)
			return true;
	return false;
}

/* Opens the map anew, as it may have been created or replaced. If it is gone, keeps the old one. */
static void reopen_map(struct source *source)
{
	char name[32];
	int fd;

	if (!source->own_pid)
		return;
	snprintf(name, sizeof(name), "perf-%d.map", (int)source->own_pid);
	fd = open_plain_file(source->tmp, name, O_RDONLY);
	if (fd >= 0) {
		close_fd(&source->fd);
		source->fd = fd;
	}
}

static void add_source(struct source source)
{
	static bool has_warned;

	if (source_count < MAX_SOURCES) {
		reopen_map(&source);
		sources[source_count++] = source;
		return;
	}
	if (!has_warned)
		warn_user("the JIT code of process %d will have no names: at most %d jitdump files and JIT maps of containers are followed at once",
			  (int)source.pid, MAX_SOURCES);
	has_warned = true;
	close_fd(&source.tmp);
	close_fd(&source.fd);
}

static bool is_our_tmp(int tmp)
{
	return name_refers_to(AT_FDCWD, "/tmp/.", tmp);
}

void jit_copies_follow_map(pid_t pid)
{
	struct source source = { .pid = pid, .fd = -1 };
	char path[48];

	if (!is_following || pid == last_followed || is_followed(pid, true))
		return;
	last_followed = pid;
	/* A /tmp that is a link is not followed: an absolute one would lead out of that root. */
	snprintf(path, sizeof(path), "/proc/%d/root/tmp", (int)pid);
	source.tmp = open_dir(AT_FDCWD, path);
	source.own_pid = process_own_pid(pid);
	if (source.tmp >= 0 && source.own_pid && (source.own_pid != pid || !is_our_tmp(source.tmp)))
		add_source(source);
	else
		close_fd(&source.tmp);
}

void jit_copies_follow_dump(const struct op_mmap2_record *map)
{
	struct source source = { .pid = (pid_t)map->pid, .tmp = -1 };
	struct stat file;

	if (!is_following || !pid_in_name(base_name(map->name), "jit-", ".dump") ||
	    is_followed(source.pid, false))
		return;
	source.fd = open_mapped_file(map, mapping_link(map).path, &file);
	if (source.fd < 0)
		source.fd = open_mapped_file(map, map->name, &file);
	if (source.fd >= 0)
		add_source(source);
}

static void copy_source(struct source *source)
{
	struct stat file;
	char name[32];

	reopen_map(source);
	snprintf(name, sizeof(name), source->own_pid ? "perf-%d.map" : "jit-%d.dump",
		 (int)source->pid);
	if (dir >= 0 && source->fd >= 0 && !fstat(source->fd, &file))
		copy_file(name, source->fd, &file);
}

/* Closing matters, because an open file keeps its file system from being unmounted. */
void jit_copies_release_ended(void)
{
	static uint64_t last_look;

	if ((!source_count && !last_followed) || now_ns() - last_look < NS_PER_SECOND)
		return;
	last_look = now_ns();
	/* That process may have changed its root since. */
	last_followed = 0;
	for (size_t i = source_count; i--;) {
		struct source *source = &sources[i];

		if (process_is_alive(source->pid)) {
			reopen_map(source);
			continue;
		}
		copy_source(source);
		close_fd(&source->tmp);
		close_fd(&source->fd);
		*source = sources[--source_count];
	}
}

/*
 * A process that died before the run may have left its map behind, and a new process with the
 * same pid would get the wrong names from it. Take a map only if it was written during the run
 * or its process is alive, and never for a process whose map is elsewhere.
 */
static bool is_map_of(pid_t pid, const struct stat *map)
{
	return !is_followed(pid, true) &&
	       (stamped_after(map->st_mtim, began) || process_is_alive(pid));
}

static void copy_maps_in_our_tmp(void)
{
	DIR *list = opendir("/tmp");
	const struct dirent *entry;

	if (!list)
		return;
	while ((entry = readdir(list))) {
		pid_t pid = pid_in_name(entry->d_name, "perf-", ".map");
		int fd = pid ? open_plain_file(dirfd(list), entry->d_name, O_RDONLY) : -1;
		struct stat map;

		if (fd >= 0 && !fstat(fd, &map) && is_map_of(pid, &map))
			copy_file(entry->d_name, fd, &map);
		close_fd(&fd);
	}
	closedir(list);
}

void jit_copies_update(void)
{
	uint64_t start = now_ns() - FILE_TIME_SLACK;

	if (dir < 0)
		return;
	for (size_t i = 0; i < source_count; i++)
		copy_source(&sources[i]);
	copy_maps_in_our_tmp();
	last_copy = start;
}
