// SPDX-License-Identifier: GPL-2.0
/* Finds the kernel's tracepoints by name, and attaches functions to them. */
#include <linux/string.h>
#include <linux/tracepoint.h>

#include "driver/kernel/hooks.h"

static void match_tracepoint(struct tracepoint *tracepoint, void *hooks)
{
	struct op_hook *hook;

	for (hook = hooks; hook->name; hook++)
		if (!strcmp(tracepoint->name, hook->name))
			hook->tracepoint = tracepoint;
}

int op_hooks_add(struct op_hook *hooks)
{
	struct op_hook *hook;
	int err;

	if (!hooks->tracepoint)
		for_each_kernel_tracepoint(match_tracepoint, hooks);
	for (hook = hooks; hook->name; hook++) {
		if (!hook->tracepoint)
			return -ENOENT;
		err = tracepoint_probe_register(hook->tracepoint, hook->function, NULL);
		if (err)
			return err;
		hook->registered = true;
	}
	return 0;
}

void op_hooks_remove(struct op_hook *hooks)
{
	struct op_hook *hook;

	for (hook = hooks; hook->name; hook++) {
		if (hook->registered)
			tracepoint_probe_unregister(hook->tracepoint, hook->function, NULL);
		hook->registered = false;
	}
	tracepoint_synchronize_unregister();
}
