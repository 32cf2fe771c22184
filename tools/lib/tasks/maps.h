/* SPDX-License-Identifier: GPL-2.0 */
/* An address space: which image lies where. */
#ifndef OPROFILE_LIB_TASKS_MAPS_H
#define OPROFILE_LIB_TASKS_MAPS_H

#include "tools/lib/base/util.h"

struct op_map {
	uint64_t start, end;		/* the end is exclusive */
	uint64_t pgoff;			/* in the kernel's map, its anchor's address */
	uint32_t prot;
	struct op_image *image;
};

/* NULL is an empty one. A child shares its parent's until either changes. */
struct op_maps {
	OP_VEC(struct op_map) list;	/* sorted, and without overlaps */
	size_t users;
	uint64_t version;		/* no other contents ever have the same */
};

/* The new map replaces what it overlaps. @version is one never used before. */
void op_maps_insert(struct op_maps **maps, const struct op_map *map, uint64_t version);
/* The result lasts until the maps change. */
const struct op_map *op_maps_find(const struct op_maps *maps, uint64_t address);
/* Makes *@maps share @other; with NULL, releases it. */
void op_maps_assign(struct op_maps **maps, struct op_maps *other);

#endif /* OPROFILE_LIB_TASKS_MAPS_H */
