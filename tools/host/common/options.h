/* SPDX-License-Identifier: GPL-2.0 */
/* Parses a command's options from a table, which also makes its --help. */
#ifndef OPROFILE_HOST_COMMON_OPTIONS_H
#define OPROFILE_HOST_COMMON_OPTIONS_H

#include <stdbool.h>

/*
 * One row of a command's table of options. The option sets @flag, stores its argument
 * in @text, or calls @parse. A row with none of the three is a legacy option: it is
 * accepted, with a warning that it has no effect.
 */
struct op_option {
	const char *name;
	char letter;			/* the short option, or 0 */
	const char *argument;		/* its name in the help; NULL if it takes none */
	const char *help;
	bool *flag;
	const char **text;
	void (*parse)(const char *argument);
	bool argument_is_optional;	/* @parse then gets NULL if it is left out */
};

struct op_command {
	const char *usage;		/* what follows the command's name */
	const char *summary;
	const struct op_option *options;	/* ends with a NULL name */
	const char *filters;		/* the letters of the filters that it takes, of "ietmxD" */
};

/*
 * Parses the command's own options, and the shared ones into op_shared. Handles
 * --help and --version. Returns the index in @argv of the first operand.
 */
int op_parse_options(const struct op_command *command, int argc, char **argv);

#endif /* OPROFILE_HOST_COMMON_OPTIONS_H */
