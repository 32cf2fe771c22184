/* SPDX-License-Identifier: GPL-2.0 */
#ifndef OPROFILE_LIB_SYMBOLS_DEMANGLE_H
#define OPROFILE_LIB_SYMBOLS_DEMANGLE_H

/* A C++ or Rust name for the caller to free; NULL if @name is neither, or far too long. */
char *op_demangle(const char *name);

#endif /* OPROFILE_LIB_SYMBOLS_DEMANGLE_H */
