/* SPDX-License-Identifier: GPL-2.0 */
/* Names as the NDK's library gave them, since scripts and stored results match on them. */
#ifndef OPROFILE_SIMPLEPERF_LLVM_DEMANGLE_H
#define OPROFILE_SIMPLEPERF_LLVM_DEMANGLE_H

/* The caller frees the result. NULL where the name stays as it is. */
char *demangle_as_llvm(const char *mangled);

#endif /* OPROFILE_SIMPLEPERF_LLVM_DEMANGLE_H */
