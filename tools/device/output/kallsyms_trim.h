/* SPDX-License-Identifier: GPL-2.0 */
/* Reduces a finished recording's copy of kallsyms to the symbols that its samples need. */
#ifndef OPROFILE_DEVICE_KALLSYMS_TRIM_H
#define OPROFILE_DEVICE_KALLSYMS_TRIM_H

#include <stdint.h>

/* Call for each new recording whose copy is to be trimmed. */
void kallsyms_trim_begin(void);
void kallsyms_trim_keep(uint64_t address);
/* Replaces the copy in @dir, after kallsyms_trim_begin(). On any failure the whole copy stays. */
void kallsyms_trim(int dir);

#endif /* OPROFILE_DEVICE_KALLSYMS_TRIM_H */
