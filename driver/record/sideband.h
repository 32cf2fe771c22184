/* SPDX-License-Identifier: GPL-2.0 */
/* Reports every fork, exec, rename, exit and new mapping of code, as it happens. */
#ifndef OPROFILE_SIDEBAND_H
#define OPROFILE_SIDEBAND_H

#include <linux/types.h>

int op_sideband_init(void);
void op_sideband_exit(void);

/* Sets *@complete to whether this kernel lets it see everything. */
int op_sideband_start(bool *complete);
void op_sideband_stop(void);

#endif /* OPROFILE_SIDEBAND_H */
