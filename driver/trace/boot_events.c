// SPDX-License-Identifier: GPL-2.0
/*
 * Applies the boot argument trace_event= to the module's own trace events. The kernel
 * handles that argument before any module is loaded, so it cannot find them.
 */
#define pr_fmt(fmt) "oprofile: " fmt

#include <linux/security.h>
#include <linux/slab.h>
#include <linux/trace_events.h>

#include "driver/kernel/cmdline.h"
#include "driver/trace/boot_events.h"
#include "driver/trace/context.h"
#include "driver/trace/portio_hooks.h"

#define MODULE_MARK	":mod:"

static const char *const systems[] = { "oprofile", "portio" };

static bool is_wildcard(const char *name)
{
	return !*name || !strcmp(name, "*");
}

/*
 * Applies an item of the form NAME or NAME:EVENT to one of our systems. A lone NAME is a
 * system or an event. In the second form, either part may be empty or "*".
 */
static void apply_to(const char *system, const char *name, const char *event, bool enable)
{
	bool named = !strcmp(name, system);

	if (!event) {
		trace_set_clr_event(system, named ? NULL : name, enable);
	} else if (named || is_wildcard(name)) {
		if (trace_set_clr_event(system, is_wildcard(event) ? NULL : event, enable) && named)
			pr_warn("trace_event: could not set %s:%s\n", name, event);
	}
}

static void apply_item(char *item)
{
	bool enable = item[0] != '!';
	char *event = item + !enable, *module = strstr(event, MODULE_MARK);
	const char *name;
	unsigned int i;

	if (module) {
		if (strcmp(module + strlen(MODULE_MARK), KBUILD_MODNAME))
			return;
		*module = '\0';
	}
	name = strsep(&event, ":");
	for (i = 0; i < ARRAY_SIZE(systems); i++)
		apply_to(systems[i], name, module && !event && is_wildcard(name) ? "" : event,
			 enable);
}

static void apply_list(char *list)
{
	char *item;

	while ((item = strsep(&list, ",")))
		if (*item)
			apply_item(item);
}

static void note_tp_printk(char *value)
{
	op_tp_printk |= strcmp(value, "0") && strcmp(value, "off");
}

int op_tracing_init(void)
{
	char *command_line = op_read_command_line();
	int err;

	if (command_line == ERR_PTR(-ENOMEM))
		return -ENOMEM;
	if (IS_ERR(command_line)) {
		pr_warn("cannot read the kernel's command line, so trace_event= is ignored\n");
		return op_portio_init("");
	}
	err = op_visit_arguments(command_line, "tp_printk", note_tp_printk) ?:
	      op_portio_init(command_line);
	if (!err && !security_locked_down(LOCKDOWN_TRACEFS))
		err = op_visit_arguments(command_line, "trace_event", apply_list);
	kfree(command_line);
	return err;
}

#ifndef MODULE
/* When built in, run after kprobes is ready, and before any bus or driver probes. */
core_initcall(op_tracing_init);
#endif
