/* SPDX-License-Identifier: GPL-2.0 */
/* The back ends that work on every architecture. The native ones are in arch/. */
#ifndef OPROFILE_BACKENDS_H
#define OPROFILE_BACKENDS_H

#include "driver/run/backend.h"

extern const struct op_backend op_perf_backend;
extern const struct op_backend op_poll_backend;
extern const struct op_backend op_timer_backend;

/* Returns 1 if the kernel's perf driver offers hardware counters, 0 if not, or -ENOMEM. */
#ifdef CONFIG_PERF_EVENTS
int op_perf_has_counters(void);
#else
static inline int op_perf_has_counters(void) { return 0; }
#endif

#endif /* OPROFILE_BACKENDS_H */
