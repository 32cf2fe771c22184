/* SPDX-License-Identifier: GPL-2.0 */
/* Decompresses a file such as a .ko.zst. elfutils handles gzip and xz, but not always zstd. */
#ifndef OPROFILE_LIB_ELF_ZSTD_FILE_H
#define OPROFILE_LIB_ELF_ZSTD_FILE_H

#define OP_MAX_ZSTD_FILE_MIB	1024

/*
 * If @fd is a zstd file, closes it and returns a descriptor of its contents, or -1 if
 * it is damaged or too large. Returns any other @fd unchanged.
 */
int op_unpack_zstd_file(int fd);

#endif /* OPROFILE_LIB_ELF_ZSTD_FILE_H */
