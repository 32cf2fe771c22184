/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Writes files below a directory, and never outside it: neither ".." in a path from a
 * recording nor a symbolic link planted in the directory can lead out. These functions
 * exit on failure.
 */
#ifndef OPROFILE_HOST_COMMON_BASE_OUTPUT_DIR_H
#define OPROFILE_HOST_COMMON_BASE_OUTPUT_DIR_H

#include <stdio.h>

#include "tools/lib/base/util.h"

struct op_output_dir {
	const char *path;
	int fd;
};

/*
 * Returns @path as a relative path that cannot climb out of a directory. "." and ".."
 * are resolved in the text alone, as if from the root, and the leading "/" is dropped.
 */
const char *op_confined_path(const char *path);

/*
 * Exits unless @path is an empty directory or does not exist. Call it when the input
 * chooses the file names, since those could replace files that are already there.
 */
void op_require_empty(const char *path);
/* Opens the directory, creating it with mode 0700 if needed. A symbolic link is refused. */
struct op_output_dir op_open_output_dir(const char *path);
/* Creates op_confined_path(@path) below @dir, with mode 0600. An existing file is unlinked. */
FILE *op_create_in(const struct op_output_dir *dir, const char *path);
void op_close_in(const struct op_output_dir *dir, const char *path, FILE *file);

#endif /* OPROFILE_HOST_COMMON_BASE_OUTPUT_DIR_H */
