/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The samples that a command's operands and options select, from one recording
 * or from several in turn:
 *
 *	op_select(&selection, 1, argc - operand, argv + operand);
 *	while (op_next_selected(&selection, &record, &frame))
 *		... selection.profile is the record's ...
 *	op_print_headers(out, &selection);
 *	op_end_selection(&selection, true);
 */
#ifndef OPROFILE_HOST_COMMON_SELECTION_H
#define OPROFILE_HOST_COMMON_SELECTION_H

#include <stdio.h>

#include "tools/host/common/spec.h"
#include "tools/lib/profile/tally.h"

struct op_selection {
	struct op_spec spec;

	OP_VEC(const char *) paths;		/* of the recordings; at least one */
	OP_VEC(struct op_profile *) profiles;	/* those begun; all stay open */
	struct op_profile *profile;		/* the last of them */
	uint64_t taken, skipped;		/* sample records */

	struct op_tally verdicts;		/* private */
};

/*
 * Parses the operands and finds the recordings. @room is 2 for a command that
 * can compare { OLD } { NEW }, else 1. Returns how many selections it filled.
 */
size_t op_select(struct op_selection *selections, size_t room, int count, char **operands);

/*
 * The next sample that the specification and --exclude-dependent let through,
 * and where it fell. Ends the command if there are samples and none matches.
 */
bool op_next_selected(struct op_selection *selection, struct op_record *record,
		      struct op_frame *leaf);

/* op_print_header() for each recording. */
void op_print_headers(FILE *out, const struct op_selection *selection);
/* op_print_notices() for each recording, and then closes them. */
void op_end_selection(struct op_selection *selection, bool headers_shown);

#endif /* OPROFILE_HOST_COMMON_SELECTION_H */
