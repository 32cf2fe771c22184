// SPDX-License-Identifier: GPL-2.0
/* Reads and parses the whole kernel command line. A module is given only its own parameters. */
#include <linux/ctype.h>
#include <linux/err.h>
#include <linux/init.h>
#include <linux/kernel.h>
#include <linux/sizes.h>
#include <linux/slab.h>
#include <linux/string.h>

#include "driver/kernel/cmdline.h"
#include "driver/kernel/kernel_file.h"
#include "driver/kernel/memory.h"

/* With bootconfig, the command line can be this long. */
#define MAX_COMMAND_LINE	SZ_32K

char *op_read_command_line(void)
{
#ifdef MODULE
	char *line = kzalloc(MAX_COMMAND_LINE, OP_GFP);
	ssize_t size = line ? op_read_kernel_file("proc", "cmdline", line, MAX_COMMAND_LINE - 1) :
			      -ENOMEM;

	if (size >= 0)
		return line;
	kfree(line);
	return ERR_PTR(size);
#else
	return kstrdup(saved_command_line, OP_GFP) ?: ERR_PTR(-ENOMEM);
#endif
}

/*
 * Cuts the first argument off *@rest and returns it, without its double quotes. Blanks between
 * quotes belong to it. Older kernels do not export their own parser, next_arg().
 */
static char *take_argument(char **rest)
{
	char *argument = *rest, *from, *to = argument;
	bool quoted = false;

	for (from = argument; *from && (quoted || !isspace(*from)); from++) {
		if (*from == '"')
			quoted = !quoted;
		else
			*to++ = *from;
	}
	*rest = skip_spaces(from);
	*to = '\0';
	return argument;
}

int op_visit_arguments(const char *command_line, const char *name, void (*visit)(char *value))
{
	char *copy = kstrdup(command_line, OP_GFP), *rest, *key, *value;
	char nothing[] = "";

	if (!copy)
		return -ENOMEM;
	for (rest = skip_spaces(copy); *rest;) {
		value = take_argument(&rest);
		key = strsep(&value, "=");
		/* The arguments after "--" are for init, not for the kernel. */
		if (!value && !strcmp(key, "--"))
			break;
		strreplace(key, '-', '_');
		if (!strcmp(key, name))
			visit(value ?: nothing);
	}
	kfree(copy);
	return 0;
}
