/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Keeps a copy of /proc/kallsyms beside the recording. Copying takes seconds on a small board,
 * so every copy after the first is made in steps, and the recorder reads samples in between.
 */
#ifndef OPROFILE_DEVICE_KALLSYMS_COPY_H
#define OPROFILE_DEVICE_KALLSYMS_COPY_H

#include <stdbool.h>

/* Puts a copy into a new recording's directory. @dir must stay open until kallsyms_end(). */
void kallsyms_begin(int dir);
/* Abandons a copy in progress, which the next recording starts again, and trims the last one. */
void kallsyms_end(void);
/* Requests a new copy, for example because a module was loaded. */
void kallsyms_refresh(void);
/* Copies a few more blocks, if a copy has been requested. */
void kallsyms_step(void);
/* Returns a ticket for all requests so far, to be given to kallsyms_has_served(). */
unsigned int kallsyms_ticket(void);
bool kallsyms_has_served(unsigned int ticket);

static inline bool kallsyms_is_refreshing(void)
{
	return !kallsyms_has_served(kallsyms_ticket());
}

#endif /* OPROFILE_DEVICE_KALLSYMS_COPY_H */
