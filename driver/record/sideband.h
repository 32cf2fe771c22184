/* SPDX-License-Identifier: GPL-2.0 */
/* Reports every fork, exec, rename, exit and new mapping of code, as it happens. */
#ifndef OPROFILE_SIDEBAND_H
#define OPROFILE_SIDEBAND_H

#include <linux/types.h>

/* Installs the hooks. *@complete becomes false if this kernel lacks some of them. */
int op_sideband_start(bool *complete);
void op_sideband_stop(void);

#endif /* OPROFILE_SIDEBAND_H */
