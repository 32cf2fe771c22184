/* SPDX-License-Identifier: GPL-2.0 */
/* The values of the options that several commands have. */
#ifndef OPROFILE_HOST_COMMON_SHARED_OPTIONS_H
#define OPROFILE_HOST_COMMON_SHARED_OPTIONS_H

#include "tools/host/common/base/span.h"
#include "tools/host/common/base/words.h"
#include "tools/lib/profile/profile.h"

/* The properties by which a report can split its columns or rows. --merge undoes a split. */
enum op_axis {
	OP_AXIS_CPU		= 1 << 0,
	OP_AXIS_LIB		= 1 << 1,
	OP_AXIS_TID		= 1 << 2,
	OP_AXIS_TGID		= 1 << 3,
	OP_AXIS_UNIT_MASK	= 1 << 4,
};

enum op_demangling {
	OP_DEMANGLE_DEFAULT,	/* short where only a person reads the output; else normal */
	OP_DEMANGLE_SHORT,
	OP_DEMANGLE_NORMAL,
	OP_DEMANGLE_NONE,
	OP_DEMANGLE_SMART,
};

/* The options that all commands share. */
struct op_shared_options {
	const char *session_dir;

	OP_VEC(const char *) inputs;
	struct op_profile_options profile;
	bool verbose;
	struct op_span span;		/* from --time; each specification starts with it */

	/* The filters. symbol_names.c applies -i, -e and -D, and selection.c applies -x. */
	struct op_word_list included, excluded;
	double threshold;		/* in percent */
	unsigned int merged;		/* a mask of enum op_axis */
	bool exclude_dependent;
	enum op_demangling demangling;
};

extern struct op_shared_options op_shared;

/* Adds the value of --input. A session directory stands for its current recording. */
void op_add_input(const char *path);
/* Exits if the options contradict each other, or name a path that cannot be read. */
void op_check_shared_options(void);

#endif /* OPROFILE_HOST_COMMON_SHARED_OPTIONS_H */
