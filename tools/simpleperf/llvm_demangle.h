/* SPDX-License-Identifier: GPL-2.0 */
/* Demangles names as NDK r17's library did, since scripts and stored results depend on them. */
#ifndef OPROFILE_SIMPLEPERF_LLVM_DEMANGLE_H
#define OPROFILE_SIMPLEPERF_LLVM_DEMANGLE_H

/* The demangled name, for the caller to free; NULL if the name stays as it is. */
char *demangle_as_llvm(const char *mangled);

#endif /* OPROFILE_SIMPLEPERF_LLVM_DEMANGLE_H */
