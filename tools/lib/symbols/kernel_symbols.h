/* SPDX-License-Identifier: GPL-2.0 */
/* Symbols of the kernel itself. */
#ifndef OPROFILE_LIB_SYMBOLS_KERNEL_SYMBOLS_H
#define OPROFILE_LIB_SYMBOLS_KERNEL_SYMBOLS_H

#include "tools/lib/symbols/image.h"

/* The part of op_image_load() for the kernel. */
void op_kernel_load(struct op_images *images, struct op_image *image);
/* The kallsyms that fits the recorded kernel, searched for on first use; empty if none does. */
const struct op_kallsyms *op_kernel_kallsyms(struct op_images *images);

#endif /* OPROFILE_LIB_SYMBOLS_KERNEL_SYMBOLS_H */
