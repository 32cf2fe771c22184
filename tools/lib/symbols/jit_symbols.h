/* SPDX-License-Identifier: GPL-2.0 */
/* Symbols of JIT-compiled code. */
#ifndef OPROFILE_LIB_SYMBOLS_JIT_SYMBOLS_H
#define OPROFILE_LIB_SYMBOLS_JIT_SYMBOLS_H

#include "tools/lib/symbols/image.h"

/* The part of op_image_load() for a process's anonymous memory. */
void op_jit_load(struct op_images *images, struct op_image *image);

#endif /* OPROFILE_LIB_SYMBOLS_JIT_SYMBOLS_H */
