/* SPDX-License-Identifier: GPL-2.0 */
/* Symbols of the kernel code that comes and goes: modules and BPF programs. */
#ifndef OPROFILE_LIB_SYMBOLS_MODULE_SYMBOLS_H
#define OPROFILE_LIB_SYMBOLS_MODULE_SYMBOLS_H

#include "tools/lib/symbols/image.h"

/* The part of op_image_load() for a module, or for code that the kernel generated. */
void op_module_load(struct op_images *images, struct op_image *image);
/*
 * Whether the functions of the module's @file have the offsets that kallsyms gave
 * them. If not, its source lines would be wrong, and a notice says so.
 */
bool op_module_matches(struct op_images *images, const struct op_image *image,
		       const struct op_elf *file);
/* Call it for each @record that maps the kernel or a module, whose image is @image. */
void op_module_note_mapping(struct op_images *images, struct op_image *image,
			    const struct op_record *record);
/*
 * The module in which kallsyms places @address, or NULL; for an address that no
 * recorded map has held. @anchor_address is where the recording has the anchor of
 * @kernel, or 0.
 */
struct op_image *op_module_find_unmapped(struct op_images *images, const struct op_image *kernel,
					 uint64_t anchor_address, uint64_t address);

#endif /* OPROFILE_LIB_SYMBOLS_MODULE_SYMBOLS_H */
