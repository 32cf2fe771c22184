/* SPDX-License-Identifier: GPL-2.0 */
/* The steps of loading that several kinds of image share. */
#ifndef OPROFILE_LIB_SYMBOLS_IMAGE_FILES_H
#define OPROFILE_LIB_SYMBOLS_IMAGE_FILES_H

#include "tools/lib/symbols/image.h"

/* The path under which the image's file is searched for. */
const char *op_image_file_path(struct op_images *images, const struct op_image *image);
/* The search for the image's files. @path and @first are as in struct op_lookup. */
struct op_lookup op_image_lookup(struct op_images *images, const struct op_image *image,
				 const char *path, const char *first);
/*
 * Searches for the image's ELF files, adds their symbols and sets its state. @path
 * and @first are as in struct op_lookup. Returns why a file was refused, or NULL.
 */
const char *op_image_read_files(struct op_images *images, struct op_image *image,
				const char *path, const char *first);
/* Adds the symbols that simpleperf stored in the recording; false if there are none. */
bool op_image_read_embedded(struct op_images *images, struct op_image *image);
/*
 * Reads a kallsyms copy or a JIT map, for the caller to free. Returns NULL on
 * failure, and adds a notice unless the file simply does not exist.
 */
char *op_read_symbol_text(struct op_images *images, const char *path);

#endif /* OPROFILE_LIB_SYMBOLS_IMAGE_FILES_H */
