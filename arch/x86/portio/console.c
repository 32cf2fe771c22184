// SPDX-License-Identifier: GPL-2.0
/*
 * Finds the console's I/O ports, which must not be traced under tp_printk. Each event is
 * then printed on the console, so an event for the console's own ports would recurse
 * without end, or deadlock on the UART's lock. The console's driver may not have probed
 * yet, so the ports are taken from the command line.
 */
#include <linux/ctype.h>
#include <linux/string.h>

#include "arch/x86/portio/portio.h"
#include "driver/kernel/cmdline.h"

#define UART_PORTS	8
#define MAX_UARTS	8
#define VGA_FIRST	0x3b0
#define VGA_LAST	0x3df
#define DEBUG_PORT	0xe9	/* Xen's early console */

static const u16 legacy_uarts[] = { 0x3f8, 0x2f8, 0x3e8, 0x2e8 };

static u16 uarts[MAX_UARTS];
static unsigned int nr_uarts;
static bool unknown;

static void add_uart(unsigned long base)
{
	if (nr_uarts < MAX_UARTS && base <= U16_MAX)
		uarts[nr_uarts++] = base;
	else
		unknown = true;
}

static void add_numbered_uart(const char *digits)
{
	unsigned int number = digits[0] - '0';

	if (number < ARRAY_SIZE(legacy_uarts) && !isdigit(digits[1]))
		add_uart(legacy_uarts[number]);
	else
		unknown = true;
}

static bool uses_no_other_port(const char *console)
{
	return (str_has_prefix(console, "tty") && (isdigit(console[3]) || !console[3])) ||
	       str_has_prefix(console, "vga") || str_has_prefix(console, "efi") ||
	       str_has_prefix(console, "xen") || strstr(console, "null") || strstr(console, "mmio");
}

static void note_console(char *console)
{
	const char *name = strstr(console, "ttyS"), *address = strstr(console, ",0x");
	unsigned long base;

	if (uses_no_other_port(console))
		return;
	if (name)
		add_numbered_uart(name + strlen("ttyS"));
	else if (address && !strstr(console, "pci") && sscanf(address, ",0x%lx", &base) == 1)
		add_uart(base);
	else if (!strcmp(console, "serial"))
		add_uart(legacy_uarts[0]);
	else
		unknown = true;
}

static void note_unknown(char *console)
{
	unknown = true;
}

int op_find_console_ports(const char *command_line)
{
	return op_visit_arguments(command_line, "console", note_console) ?:
	       op_visit_arguments(command_line, "earlycon", note_console) ?:
	       op_visit_arguments(command_line, "earlyprintk", note_console) ?:
	       op_visit_arguments(command_line, "netconsole", note_unknown);
}

bool op_console_ports_known(void)
{
	return !unknown;
}

/* Works in any context. */
bool op_is_console_port(u16 port)
{
	unsigned int i;

	for (i = 0; i < nr_uarts; i++)
		if (port >= uarts[i] && port < uarts[i] + UART_PORTS)
			return true;
	return (port >= VGA_FIRST && port <= VGA_LAST) || port == DEBUG_PORT;
}
