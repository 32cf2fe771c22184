// SPDX-License-Identifier: GPL-2.0
/* Reads the executable mappings of a process from /proc. */
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

#include "tools/device/os/proc_maps.h"
#include "tools/device/os/text.h"

FILE *proc_maps_open(uint32_t pid)
{
	char path[32];

	snprintf(path, sizeof(path), "/proc/%u/maps", pid);
	return fopen(path, "re");
}

static bool take(char **rest, const char *separator, int base, uint64_t *value)
{
	const char *field = next_field(rest, separator);

	return field && parse_number(field, base, UINT64_MAX, value);
}

static bool parse_line(struct proc_map *map)
{
	char *rest = map->line;
	const char *permissions;

	if (!take(&rest, "-", 16, &map->start) || !take(&rest, " ", 16, &map->end))
		return false;
	permissions = next_field(&rest, " ");
	if (!permissions || !strchr(permissions, 'x') || !take(&rest, " ", 16, &map->offset) ||
	    !take(&rest, ":", 16, &map->major) || !take(&rest, " ", 16, &map->minor) ||
	    !take(&rest, " ", 10, &map->inode))
		return false;
	map->name = rest ? trim(rest) : "";
	if (!*map->name)
		map->name = "//anon";
	return true;
}

bool proc_maps_next(FILE *maps, struct proc_map *map)
{
	while (fgets(map->line, sizeof(map->line), maps))
		if (parse_line(map))
			return true;
	return false;
}

const void *own_vdso(size_t *size)
{
	unsigned long start = getauxval(AT_SYSINFO_EHDR);
	static size_t known_size;
	FILE *maps = start && !known_size ? proc_maps_open(getpid()) : NULL;
	struct proc_map map;

	if (maps) {
		while (proc_maps_next(maps, &map))
			if (map.start == start)
				known_size = map.end - map.start;
		fclose(maps);
	}
	*size = known_size;
	/* NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel passes it as a number */
	return known_size ? (const void *)start : NULL;
}

const void *vdso_of_mapping(const struct op_mmap2_record *map, size_t *size)
{
	static size_t own_size;
	static const void *own;

	if (!own)
		own = own_vdso(&own_size);
	*size = own_size;
	/* A process of the other word size has a different vdso. */
	if (own_size != map->length || (map->start > UINT32_MAX) != (sizeof(void *) > sizeof(uint32_t)))
		return NULL;
	return own;
}
