/* SPDX-License-Identifier: GPL-2.0 */
/* All the files below some directories, to be searched by name or by build id. */
#ifndef OPROFILE_LIB_ELF_FILE_LIST_H
#define OPROFILE_LIB_ELF_FILE_LIST_H

#include "tools/lib/perfdata/build_id.h"

struct op_listed_file {
	uint64_t key;			/* a hash of its name; the list is sorted by it */
	char *path;
	struct op_build_id build_id;
	bool build_id_read;
};

/* A zeroed one is not filled yet. */
struct op_file_list {
	OP_VEC(struct op_listed_file) files;
	bool filled;
};

/* Does nothing if @list is filled already. */
void op_file_list_fill(struct op_file_list *list, char *const *directories, size_t count);
void op_file_list_free(struct op_file_list *list);

/*
 * Both return the path of the next match, or NULL. *@position starts at 0. A name that
 * ends in ".ko" also matches a compressed module, and one with dashes for underscores.
 */
const char *op_file_list_by_name(const struct op_file_list *list, const char *name,
				 size_t *position);
const char *op_file_list_by_build_id(struct op_file_list *list, const struct op_build_id *id,
				     size_t *position);

#endif /* OPROFILE_LIB_ELF_FILE_LIST_H */
