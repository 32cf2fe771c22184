// SPDX-License-Identifier: GPL-2.0
/* Parses the frames of stack traces, and knows the kernel's functions that only pass accesses on. */
#include "tools/host/optrace/ports/port_stack.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

#define MIN_ADDRESS_DIGITS	8
#define MAX_NAME		256

static const char known_accessors[] =
	"io_serial_in,io_serial_out,hub6_serial_in,hub6_serial_out,serial_in,serial_out,"
	"default_serial_dl_read,default_serial_dl_write,"
	"in[bwl],out[bwl],in[bwl]_p,out[bwl]_p,ins[bwl],outs[bwl],native_io_delay,"
	"ioread[0-9]*,iowrite[0-9]*,rtc_cmos_read,rtc_cmos_write,"
	"pci_conf[12]_read,pci_conf[12]_write,raw_pci_read,raw_pci_write,pci_read,pci_write,"
	"pci_*read_config_*,pci_*write_config_*,"
	"acpi_os_read_port,acpi_os_write_port,acpi_hw_read_port,acpi_hw_write_port,"
	"acpi_hw_read,acpi_hw_write";

/*
 * A frame is "=> NAME+0x16/0x20 [MODULE]" in tracefs, "=> NAME (ADDRESS)" in trace-cmd, and
 * "ADDRESS NAME+0x16 (IMAGE)" in perf script. The offset and the module may be absent.
 */
char *parse_frame(char *line)
{
	size_t digits;
	char *image;

	line += strspn(line, " ");
	digits = strspn(line, "0123456789abcdef");
	image = strstr(line, " (");
	if (!strncmp(line, "=> ", 3))
		digits = 2;
	else if (digits < MIN_ADDRESS_DIGITS || line[digits] != ' ' || !image || image == line + digits)
		return NULL;
	if (image && image > line + digits)
		*image = '\0';
	return line + digits + 1;
}

static bool is_listed(const char *name, const char *patterns)
{
	char pattern[MAX_NAME];

	for (const char *next = patterns; next && *next; next += *next == ',') {
		int length = (int)strcspn(next, ",");

		snprintf(pattern, sizeof(pattern), "%.*s", length, next);
		if (!fnmatch(pattern, name, 0))
			return true;
		next += length;
	}
	return false;
}

bool is_driver_frame(struct port_stack *stack, const char *function, const char *accessors)
{
	size_t length = strcspn(function, "+ ");
	char name[MAX_NAME];

	stack->has_met_site |= length == strcspn(stack->site, " ") && !strncmp(function, stack->site, length);
	/* A compiler's copy of a function has a suffix, as in "serial_in.isra.0". */
	snprintf(name, sizeof(name), "%.*s", (int)strcspn(function, "+ ."), function);
	return stack->has_met_site && !is_listed(name, known_accessors) && !is_listed(name, accessors);
}
