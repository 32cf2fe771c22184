// SPDX-License-Identifier: GPL-2.0
/* Replaces the tracer in a kernel without kprobes, so that enabling it fails with a reason. */
#include <linux/printk.h>
#include <linux/seq_file.h>

#include "arch/x86/portio/trace.h"
#include "driver/trace/portio_hooks.h"

#define REASON	"this kernel was built without CONFIG_KPROBES"

int op_portio_event_on(void)
{
	pr_err("oprofile: cannot trace port I/O: " REASON "\n");
	return -EOPNOTSUPP;
}

void op_portio_event_off(void)
{
}

int op_portio_init(const char *command_line)
{
	return 0;
}

void op_portio_exit(void)
{
}

int op_portio_show(struct seq_file *out)
{
	seq_puts(out, "state: off\nerror: " REASON "\n");
	return 0;
}
