/* SPDX-License-Identifier: GPL-2.0 */
/* Brings up both systems of trace events, as the kernel's command line asks. */
#ifndef OPROFILE_BOOT_EVENTS_H
#define OPROFILE_BOOT_EVENTS_H

#ifdef CONFIG_EVENT_TRACING
/* Whatever this returns, op_portio_exit() undoes it. */
int op_tracing_init(void);
#else
static inline int op_tracing_init(void) { return 0; }
#endif

#endif /* OPROFILE_BOOT_EVENTS_H */
