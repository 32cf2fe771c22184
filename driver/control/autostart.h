/* SPDX-License-Identifier: GPL-2.0 */
/* Starts sampling as the module loads, to profile a boot. */
#ifndef OPROFILE_AUTOSTART_H
#define OPROFILE_AUTOSTART_H

/* Does nothing without start=1. A refused start is logged, and the module still loads. */
void op_autostart(void);

#endif /* OPROFILE_AUTOSTART_H */
