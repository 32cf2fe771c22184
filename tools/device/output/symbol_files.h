/* SPDX-License-Identifier: GPL-2.0 */
/* The copies of the vdso and of JIT maps that lie beside a recording. */
#ifndef OPROFILE_DEVICE_SYMBOL_FILES_H
#define OPROFILE_DEVICE_SYMBOL_FILES_H

/* Writes the vdso into a new recording's directory, which it borrows. */
void symbol_files_begin(int dir);
void copy_jit_maps(void);

#endif /* OPROFILE_DEVICE_SYMBOL_FILES_H */
