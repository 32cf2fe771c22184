/* SPDX-License-Identifier: GPL-2.0 */
/* Sets up the oprofile and portio trace events, and enables those that trace_event= names. */
#ifndef OPROFILE_BOOT_EVENTS_H
#define OPROFILE_BOOT_EVENTS_H

#ifdef CONFIG_EVENT_TRACING
/* Call op_portio_exit() to undo this, even if it failed. */
int op_tracing_init(void);
#else
static inline int op_tracing_init(void) { return 0; }
#endif

#endif /* OPROFILE_BOOT_EVENTS_H */
