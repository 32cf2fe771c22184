/* SPDX-License-Identifier: GPL-2.0 */
/* Finds the source files that DWARF names, which may have moved since the build. */
#ifndef OPROFILE_HOST_COMMON_SOURCE_FILES_H
#define OPROFILE_HOST_COMMON_SOURCE_FILES_H

#include "tools/lib/symbols/image.h"

/* The option handlers of --search-dirs and --base-dirs. */
void op_add_search_dirs(const char *list);
void op_add_base_dirs(const char *list);

#define OP_SOURCE_OPTIONS								\
	{ "search-dirs", 'd', "DIR,...", "look for source files in these",		\
	  .parse = op_add_search_dirs },						\
	{ "base-dirs", 'b', "DIR,...", "cut these off source paths before looking",	\
	  .parse = op_add_base_dirs }

/* Returns where the source file @path is on this machine, or NULL. It is a regular file. */
const char *op_find_source(const struct op_images *images, const char *path);

#endif /* OPROFILE_HOST_COMMON_SOURCE_FILES_H */
