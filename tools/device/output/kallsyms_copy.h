/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The copy of /proc/kallsyms beside a recording. Making one takes seconds on a
 * small board, so later ones go in steps, between which samples are read.
 */
#ifndef OPROFILE_DEVICE_KALLSYMS_COPY_H
#define OPROFILE_DEVICE_KALLSYMS_COPY_H

#include <stdbool.h>

/* Puts a copy into a new recording's directory, which it borrows until kallsyms_end(). */
void kallsyms_begin(int dir);
/* Drops a copy that is under way; the next recording makes it anew. */
void kallsyms_end(void);
/* Asks for a new copy, as after a module was loaded. */
void kallsyms_refresh(void);
void kallsyms_step(void);
/* Stands for all requests so far. */
unsigned int kallsyms_ticket(void);
bool kallsyms_has_served(unsigned int ticket);

static inline bool kallsyms_is_refreshing(void)
{
	return !kallsyms_has_served(kallsyms_ticket());
}

#endif /* OPROFILE_DEVICE_KALLSYMS_COPY_H */
