// SPDX-License-Identifier: GPL-2.0
/* Measures the free space and memory, and works out the recorder's share of them. */
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <linux/magic.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <sys/statfs.h>

#include "tools/device/os/files.h"
#include "tools/device/os/message.h"
#include "tools/device/os/space.h"

#define RESERVE_SHARE		20
#define MAX_RESERVE		(256ULL << 20)
/* The note that ends a recording and the line in the daemon's log may each need a new block. */
#define MIN_RESERVE_BLOCKS	2
#define STEPS_PER_RESERVE	4

static const struct space unbounded = { .room = UINT64_MAX, .step = UINT64_MAX };

static uint64_t excess(uint64_t amount, uint64_t part)
{
	return amount > part ? amount - part : 0;
}

static uint64_t reserve_of(uint64_t total)
{
	return MIN(total / RESERVE_SHARE, MAX_RESERVE);
}

static struct space leaving(uint64_t available, uint64_t reserve)
{
	return (struct space){
		.available = available,
		.reserve = reserve,
		.room = excess(available, reserve),
		.step = reserve / STEPS_PER_RESERVE,
	};
}

static struct space measure_disk(const struct statfs *fs)
{
	uint64_t block = fs->f_frsize;
	uint64_t reserve = reserve_of(fs->f_blocks * block);

	/* ramfs, and a tmpfs without a size, report no blocks. */
	if (!fs->f_blocks)
		return unbounded;
	return leaving(fs->f_bavail * block, MAX(reserve, MIN_RESERVE_BLOCKS * block));
}

static uint64_t meminfo_bytes(const char *meminfo, const char *label)
{
	const char *line = strstr(meminfo, label);

	return line ? strtoull(line + strlen(label), NULL, 10) * 1024 : 0;
}

static struct space measure_memory(uint64_t held)
{
	char meminfo[2048];
	uint64_t available, usable;
	struct space space;

	if (read_file(AT_FDCWD, "/proc/meminfo", meminfo, sizeof(meminfo)) <= 0)
		return unbounded;
	/*
	 * MemAvailable also counts the caches of inodes and dentries. With the root in RAM, or
	 * with tracefs, megabytes of those can never be freed.
	 */
	available = meminfo_bytes(meminfo, "MemAvailable:");
	usable = meminfo_bytes(meminfo, "MemFree:") + meminfo_bytes(meminfo, "Active(file):") +
		 meminfo_bytes(meminfo, "Inactive(file):");
	available = MIN(available, usable);
	space = leaving(available, reserve_of(meminfo_bytes(meminfo, "MemTotal:")));
	/*
	 * A file cannot give memory back when an application grows later. So it never holds more
	 * than it leaves available.
	 */
	space.room = MIN(space.room, excess(available, held) / 2);
	space.reserve = available - space.room;
	space.is_memory = true;
	return space;
}

uint64_t space_available_memory(void)
{
	struct space memory = measure_memory(0);

	return memory.is_memory ? memory.available : UINT64_MAX;
}

/* An overlay does not tell where its upper layer is. On a board, that is often a tmpfs. */
static bool may_be_in_ram(const struct statfs *fs)
{
	uint32_t type = fs->f_type;

	return type == TMPFS_MAGIC || type == RAMFS_MAGIC || type == OVERLAYFS_SUPER_MAGIC;
}

struct space space_measure(int fd, uint64_t held)
{
	struct space disk, memory;
	struct stat file;
	struct statfs fs;

	if (fstat(fd, &file) || !(S_ISREG(file.st_mode) || S_ISDIR(file.st_mode)) ||
	    fstatfs(fd, &fs))
		return unbounded;
	disk = measure_disk(&fs);
	memory = may_be_in_ram(&fs) ? measure_memory(held) : unbounded;
	disk.step = MIN(disk.step, memory.step);
	memory.step = disk.step;
	return memory.room < disk.room ? memory : disk;
}

bool space_allows(int fd, uint64_t held, uint64_t size)
{
	struct space space = space_measure(fd, held);

	if (size <= space.room)
		return true;
	errno = space.is_memory ? ENOMEM : ENOSPC;
	return false;
}

bool space_allows_symbols(int fd, uint64_t held, uint64_t size)
{
	return space_allows(fd, held, held + 2 * size);
}

int fail_for_space(const struct space *space, const char *name, const char *consequence)
{
	if (space->is_memory)
		return fail("No memory left for %s, which is kept in RAM: %" PRIu64 " KiB are available, and %" PRIu64 " KiB are left to other programs; %s; record to a disk, or stream with \"operf -o -\"",
			    name, space->available / 1024, space->reserve / 1024, consequence);
	return fail("No space left for %s: %" PRIu64 " KiB are free, and %" PRIu64 " KiB are left to other programs; %s; free some space, or use --max-size",
		    name, space->available / 1024, space->reserve / 1024, consequence);
}
