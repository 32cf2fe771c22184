/* SPDX-License-Identifier: GPL-2.0 */
/* An address space: which image is mapped at which addresses. */
#ifndef OPROFILE_LIB_TASKS_MAPS_H
#define OPROFILE_LIB_TASKS_MAPS_H

#include "tools/lib/base/util.h"

/* simpleperf sets this prot bit in maps of JIT code, whose symbols have run-time addresses. */
#define OP_PROT_JIT_SYMBOLS	0x4000

struct op_map {
	uint64_t start, end;		/* the end is exclusive */
	uint64_t pgoff;			/* file offset; for the kernel, its anchor's address */
	uint32_t prot;
	struct op_image *image;
	uint64_t since;			/* anonymous code: when code was first mapped here */
};

/*
 * A NULL pointer is an empty address space. After a fork, the child shares its
 * parent's. When either changes, the two still share nearly all of their memory.
 */
struct op_maps {
	struct op_map_node *root;	/* private */
	size_t users;
	uint64_t version;		/* identifies these contents, for caches */
};

/*
 * The two functions that change an address space return by how many maps the
 * memory in use has grown. That is negative if maps were freed.
 */

/* Adds @map, trimming or removing the maps that it overlaps. @version must be new. */
long op_maps_insert(struct op_maps **maps, const struct op_map *map, uint64_t version);
/* Drops the reference in *@maps and takes one to @other, which may be NULL. */
long op_maps_assign(struct op_maps **maps, struct op_maps *other);

/* The map that holds @address, or NULL. It is valid until the maps change. */
const struct op_map *op_maps_find(const struct op_maps *maps, uint64_t address);
/* The same, but if no map holds @address, the first one above it. */
const struct op_map *op_maps_from(const struct op_maps *maps, uint64_t address);
size_t op_maps_count(const struct op_maps *maps);

#define op_for_each_map(map, maps)						\
	for (const struct op_map *(map) = op_maps_from(maps, 0); (map);		\
	     (map) = op_maps_from(maps, (map)->end))

#endif /* OPROFILE_LIB_TASKS_MAPS_H */
