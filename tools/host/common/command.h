/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What every host command does alike: its options, finding and reading the
 * recording, and ending. Unlike the library, these print and exit.
 */
#ifndef OPROFILE_HOST_COMMAND_H
#define OPROFILE_HOST_COMMAND_H

#include <stdio.h>

#include "tools/lib/profile/profile.h"

#define OP_EXIT_USAGE		2
#define OP_OPERF_SESSION	"oprofile_data"
#define OP_OPCONTROL_SESSION	"/var/lib/oprofile"

/*
 * One row of a command's table of options, which also makes its --help. It sets
 * `flag`, stores its argument in `text`, or calls `parse`. With none of the three
 * it is a legacy option that says it has no effect.
 */
struct op_option {
	const char *name;
	char letter;			/* or 0 */
	const char *argument;		/* its name in the help; NULL if it takes none */
	const char *help;
	bool *flag;
	const char **text;
	void (*parse)(const char *argument);
};

struct op_command {
	const char *usage;		/* what follows the command's name */
	const char *summary;
	const struct op_option *options;	/* ends with a NULL name */
	const char *filters;		/* which of -i -e -t -m -x -D it has, as "tx" */
};

struct op_names {
	OP_VEC(const char *) items;
};

/* What can tell the columns or rows of a report apart, and --merge can join. */
enum op_axis {
	OP_AXIS_CPU		= 1 << 0,
	OP_AXIS_LIB		= 1 << 1,
	OP_AXIS_TID		= 1 << 2,
	OP_AXIS_TGID		= 1 << 3,
	OP_AXIS_UNIT_MASK	= 1 << 4,
};

enum op_demangling { OP_DEMANGLE_NORMAL, OP_DEMANGLE_NONE, OP_DEMANGLE_SMART };

/* The options that all commands share. */
struct op_common {
	const char *session_dir;

	OP_VEC(const char *) inputs;
	struct op_profile_options profile;
	bool verbose;

	/* The filters. names.h acts on -i, -e and -D, and selection.h on -x. */
	struct op_names included, excluded;
	double threshold;		/* in percent */
	unsigned int merged;		/* of enum op_axis */
	bool exclude_dependent;
	enum op_demangling demangling;
};

extern struct op_common op_common;

/* Parses the command's options and the shared ones. Returns the first operand's index. */
int op_parse_options(const struct op_command *command, int argc, char **argv);

/* The recording that the options name, or the one in a default place. */
const char *op_find_recording(void);
/* Opens it with the shared options, and with the copies that lie beside it. */
struct op_profile *op_open_profile(const char *path);
/* The same, with binaries from below @root unless that is NULL. */
struct op_profile *op_open_profile_in(const char *path, const char *root);
/* op_profile_next_sample(), with progress on a terminal. False at the end. */
bool op_next_sample(struct op_profile *profile, struct op_record *record);

/* Appends a list's items. Commas part them, but not in brackets or after a backslash. */
void op_add_names(struct op_names *names, const char *list);
/* The place of an option's @word among @choices, written "a, b, c"; else a usage error. */
size_t op_choose(const char *option, const char *word, const char *choices);
/* Equal, or matched as a shell pattern with fnmatch()'s @flags. */
bool op_matches(const char *pattern, const char *text, int flags);
/* Takes over a string, and keeps one copy of it until the command ends. */
const char *op_keep(char *text);
/* Takes the value of --input. A session's folder stands for its current recording. */
void op_add_input(const char *path);
/* One that may not be read counts, so that opening it gives the reason. */
bool op_exists(const char *path);
/* Whether this is a file that has been opened as a recording. */
bool op_is_input(const char *path);

/* On a terminal, and only once the work has taken a while. A negative @share is unknown. */
void op_show_progress(uint64_t samples, double share);
void op_clear_progress(void);

/* Opens the output; NULL or "-" is standard output. An open recording is refused. */
FILE *op_open_output(const char *path);
/* Fails if anything could not be written. */
void op_close_output(FILE *out);

/* One line on standard error, after the command's name, and safe on a terminal. */
OP_PRINTF(1, 2) void op_warn(const char *format, ...);
/* The same, and then exit with status 1, or with 2 and a pointer to --help. */
OP_PRINTF(1, 2) _Noreturn void op_die(const char *format, ...);
OP_PRINTF(1, 2) _Noreturn void op_die_usage(const char *format, ...);

#endif /* OPROFILE_HOST_COMMAND_H */
