// SPDX-License-Identifier: GPL-2.0
/* Copies the vdso and the JIT maps, /tmp/perf-PID.map, beside the recording. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driver/uapi/abi.h"
#include "tools/device/os/clock.h"
#include "tools/device/os/files.h"
#include "tools/device/os/message.h"
#include "tools/device/os/proc_maps.h"
#include "tools/device/os/space.h"
#include "tools/device/os/text.h"
#include "tools/device/os/wall_clock.h"
#include "tools/device/output/symbol_files.h"

/* Any user can create JIT maps. Limit them, so that they cannot fill the disk or stall a dump. */
#define MAX_JIT_MAPS	1024
#define MAX_JIT_MIB	64

static int dir = -1;
/* When the recording and the last copy began, less the error of file timestamps. */
static uint64_t began, last_copy;
/* What has been copied for the current recording. */
static struct {
	unsigned int maps;
	uint64_t bytes;
	bool has_warned;
} copied;

static void warn_uncopied(const char *name)
{
	warn_user("cannot save %s beside the recording: %s; reports will lack those symbols", name,
		  strerror(errno));
}

void symbol_files_begin(int new_dir)
{
	size_t size;
	const void *vdso = own_vdso(&size);

	dir = new_dir;
	began = now_ns() - FILE_TIME_SLACK;
	memset(&copied, 0, sizeof(copied));
	if (vdso && (!space_allows_symbols(dir, 0, size) || publish_file(dir, OP_VDSO_FILE, vdso, size)))
		warn_uncopied("the vdso");
}

/*
 * A process that died before the run may have left its map behind, and a new process with the
 * same pid would get the wrong names from it. Take a map only if it was written during the run
 * or its process is alive.
 */
static bool is_of_this_run(const char *name, const struct stat *map)
{
	const char *pid = after_prefix(name, "perf-");
	char process[32];

	snprintf(process, sizeof(process), "/proc/%.*s", (int)strcspn(pid, "."), pid);
	return stamped_after(map->st_mtim, began) || name_exists(AT_FDCWD, process);
}

static void copy_jit_map(const char *name, int fd, const struct stat *map)
{
	struct stat copy;
	bool is_new = fstatat(dir, name, &copy, AT_SYMLINK_NOFOLLOW);
	uint64_t bytes = copied.bytes + map->st_size - (is_new ? 0 : copy.st_size);

	if (!is_new && copy.st_size == map->st_size && !stamped_after(map->st_mtim, last_copy))
		return;
	if (copied.maps + is_new > MAX_JIT_MAPS || bytes > (uint64_t)MAX_JIT_MIB << 20) {
		if (!copied.has_warned)
			warn_user("/tmp/%s is not saved: a recording takes %d JIT maps and %d MiB of them at most",
				  name, MAX_JIT_MAPS, MAX_JIT_MIB);
		copied.has_warned = true;
	} else if (space_allows_symbols(dir, copied.bytes, map->st_size) &&
		   !publish_copy(dir, name, fd, map->st_size)) {
		copied.maps += is_new;
		copied.bytes = bytes;
	} else if (errno != ENOENT) {
		/* ENOENT needs no warning: the recording was reset, and its directory is gone. */
		warn_uncopied(name);
	}
}

static bool is_jit_map_name(const char *name)
{
	const char *pid = after_prefix(name, "perf-");
	size_t digits = pid ? strspn(pid, "0123456789") : 0;

	return digits && digits < 10 && !strcmp(pid + digits, ".map");
}

void copy_jit_maps(void)
{
	uint64_t start = now_ns() - FILE_TIME_SLACK;
	DIR *list = dir < 0 ? NULL : opendir("/tmp");
	const struct dirent *entry;

	if (!list)
		return;
	while ((entry = readdir(list))) {
		const char *name = entry->d_name;
		int fd = is_jit_map_name(name) ? open_plain_file(dirfd(list), name, O_RDONLY) : -1;
		struct stat map;

		if (fd >= 0 && !fstat(fd, &map) && is_of_this_run(name, &map))
			copy_jit_map(name, fd, &map);
		close_fd(&fd);
	}
	closedir(list);
	last_copy = start;
}
