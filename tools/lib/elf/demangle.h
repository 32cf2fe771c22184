/* SPDX-License-Identifier: GPL-2.0 */
/* Demangles C++ and Rust symbol names. */
#ifndef OPROFILE_LIB_ELF_DEMANGLE_H
#define OPROFILE_LIB_ELF_DEMANGLE_H

/* The demangled name, for the caller to free; NULL if @name is not mangled, or too long. */
char *op_demangle(const char *name);

#endif /* OPROFILE_LIB_ELF_DEMANGLE_H */
