// SPDX-License-Identifier: GPL-2.0
/* Prints messages on standard error, and handles what all programs' options have in common. */
#include <stdarg.h>
#include <stdio.h>

#include "driver/uapi/abi.h"
#include "tools/device/os/message.h"

const char *program_name = "oprofile";

/* A message can quote a file name. Replace control characters, which a terminal would obey. */
static void print_line(const char *label, const char *format, va_list arguments)
{
	char line[2048];

	vsnprintf(line, sizeof(line), format, arguments);
	for (char *c = line; *c; c++)
		if ((unsigned char)*c < ' ' || *c == 0x7f)
			*c = '?';
	fflush(stdout);
	fprintf(stderr, "%s: %s%s\n", program_name, label, line);
}

#define PRINT_LINE(label, format) do {			\
	va_list arguments;				\
							\
	va_start(arguments, format);			\
	print_line(label, format, arguments);		\
	va_end(arguments);				\
} while (0)

int fail(const char *format, ...)
{
	PRINT_LINE("", format);
	return -1;
}

void warn_user(const char *format, ...)
{
	PRINT_LINE("warning: ", format);
}

void inform(const char *format, ...)
{
	PRINT_LINE("", format);
}

void usage_error(const char *format, ...)
{
	PRINT_LINE("", format);
	exit(EXIT_USAGE);
}

int next_option(int argc, char **argv, const char *letters, const struct option *options)
{
	int option = getopt_long(argc, argv, letters, options, NULL);

	if (option == '?')
		usage_error("--help lists the options");
	return option;
}

int print_version(void)
{
	printf("%s (oprofilefs) %s\n", program_name, OP_VERSION);
	return EXIT_SUCCESS;
}
