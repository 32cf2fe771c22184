/* SPDX-License-Identifier: GPL-2.0 */
/*
 * An output folder that nothing can lead out of: not a path from a recording,
 * nor a link planted in it. These end the command on failure.
 */
#ifndef OPROFILE_HOST_COMMON_BASE_OUTPUT_DIR_H
#define OPROFILE_HOST_COMMON_BASE_OUTPUT_DIR_H

#include <stdio.h>

#include "tools/lib/base/util.h"

struct op_output_dir {
	const char *path;
	int fd;
};

/* Resolves "." and ".." by the text alone, as if from the root, and drops the first "/". */
const char *op_confined_path(const char *path);

/* Or free. Where the input chooses the names, it could replace any other file there. */
void op_require_empty(const char *path);
/* Makes it, private to its owner, unless it exists. It must not be a link. */
struct op_output_dir op_open_output_dir(const char *path);
/* A new private file at op_confined_path(@path). Whatever had that name is unlinked. */
FILE *op_create_in(const struct op_output_dir *dir, const char *path);
void op_close_in(const struct op_output_dir *dir, const char *path, FILE *file);

#endif /* OPROFILE_HOST_COMMON_BASE_OUTPUT_DIR_H */
