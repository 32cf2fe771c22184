/* SPDX-License-Identifier: GPL-2.0 */
/* An address space: which image is mapped at which addresses. */
#ifndef OPROFILE_LIB_TASKS_MAPS_H
#define OPROFILE_LIB_TASKS_MAPS_H

#include "tools/lib/base/util.h"

struct op_map {
	uint64_t start, end;		/* the end is exclusive */
	uint64_t pgoff;			/* file offset; for the kernel, its anchor's address */
	uint32_t prot;
	struct op_image *image;
};

/*
 * A NULL pointer is an empty address space. After a fork, the child shares its
 * parent's until either changes.
 */
struct op_maps {
	OP_VEC(struct op_map) list;	/* sorted, and without overlaps */
	size_t users;
	uint64_t version;		/* identifies these contents, for caches */
};

/* Adds @map, trimming or removing the maps that it overlaps. @version must be new. */
void op_maps_insert(struct op_maps **maps, const struct op_map *map, uint64_t version);
/* The map that holds @address, or NULL. It is valid until the maps change. */
const struct op_map *op_maps_find(const struct op_maps *maps, uint64_t address);
/* Drops the reference in *@maps and takes one to @other, which may be NULL. */
void op_maps_assign(struct op_maps **maps, struct op_maps *other);

#endif /* OPROFILE_LIB_TASKS_MAPS_H */
