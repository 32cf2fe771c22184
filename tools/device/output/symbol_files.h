/* SPDX-License-Identifier: GPL-2.0 */
/* Copies the vdso and the JIT maps, /tmp/perf-PID.map, beside the recording. */
#ifndef OPROFILE_DEVICE_SYMBOL_FILES_H
#define OPROFILE_DEVICE_SYMBOL_FILES_H

/* Writes the vdso into a new recording's directory. @dir must stay open for copy_jit_maps(). */
void symbol_files_begin(int dir);
/* Copies the JIT maps that are new or have changed since the last call. */
void copy_jit_maps(void);

#endif /* OPROFILE_DEVICE_SYMBOL_FILES_H */
