/* SPDX-License-Identifier: GPL-2.0 */
/* Loads an image's symbols, code and source lines when they are first needed. */
#ifndef OPROFILE_LIB_SYMBOLS_IMAGE_LOAD_H
#define OPROFILE_LIB_SYMBOLS_IMAGE_LOAD_H

#include "tools/lib/symbols/image.h"

/*
 * Fills the image's symbol table and sets its state; later calls do nothing. A
 * file that is missing or of another build becomes a notice.
 */
void op_image_load(struct op_images *images, struct op_image *image);
/*
 * The ELF file that holds the image's machine code, or NULL. op_image_load() opens
 * no file for a module whose symbols are in kallsyms, so this call searches for it.
 */
const struct op_elf *op_image_code(struct op_images *images, struct op_image *image);
/* The image's source lines, or NULL if it has no DWARF. */
struct op_source *op_image_source(struct op_images *images, struct op_image *image);
/*
 * For an address of a loaded image that no symbol covers: the function around it, as
 * the unwind tables show it, under the made-up name IMAGE@0xSTART. NULL if there is none.
 */
struct op_symbol *op_image_nameless_function(struct op_images *images, struct op_image *image,
					     uint64_t vaddr);
/* Call it when an address gets no name. Only then does a refused copy deserve a notice. */
void op_image_lacked_name(struct op_images *images, struct op_image *image);

#endif /* OPROFILE_LIB_SYMBOLS_IMAGE_LOAD_H */
