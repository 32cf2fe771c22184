/* SPDX-License-Identifier: GPL-2.0 */
/* Attaches functions to the kernel's tracepoints, which are not exported and so are found by name. */
#ifndef OPROFILE_HOOKS_H
#define OPROFILE_HOOKS_H

#include <linux/errno.h>
#include <linux/types.h>

struct tracepoint;

/* A list of hooks ends with one that has no name. */
struct op_hook {
	const char *name;
	void *function;
	struct tracepoint *tracepoint;
	bool registered;
};

#ifdef CONFIG_TRACEPOINTS
/* Returns -ENOENT if the kernel lacks a tracepoint. After a failure, call op_hooks_remove(). */
int op_hooks_add(struct op_hook *hooks);
/* Returns when none of the functions runs any more. */
void op_hooks_remove(struct op_hook *hooks);
#else
static inline int op_hooks_add(struct op_hook *hooks) { return -ENOENT; }
static inline void op_hooks_remove(struct op_hook *hooks) { }
#endif

#endif /* OPROFILE_HOOKS_H */
