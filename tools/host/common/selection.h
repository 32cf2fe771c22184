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

#include "tools/host/common/sample_times.h"
#include "tools/host/common/spec.h"
#include "tools/lib/profile/tally.h"

struct op_selection {
	struct op_spec spec;

	OP_VEC(const char *) paths;		/* of the recordings; at least one */
	OP_VEC(struct op_profile *) profiles;	/* those opened so far; all stay open */
	struct op_profile *profile;		/* the one being read */
	struct op_sample_times times;		/* of that one */

	OP_VEC(struct op_sample_times) ended;	/* of each profile that has been read */
	uint64_t taken, skipped;		/* counts of sample records */

	struct op_tally verdicts;		/* a cache, private to selection.c */
};

/*
 * Parses the operands and finds the recordings. @room is the length of @selections: 2
 * for a command that can compare { OLD } { NEW }, else 1. Returns how many it filled.
 */
size_t op_select(struct op_selection *selections, size_t room, int count, char **operands);

/*
 * Reads the next sample that passes the specification, --time and --exclude-dependent,
 * and sets @leaf to the frame in which it fell. Returns false at the end, but exits
 * with an error if there were samples and none of them passed.
 */
bool op_next_selected(struct op_selection *selection, struct op_record *record,
		      struct op_frame *leaf);

/* Calls op_print_header() for each recording. */
void op_print_headers(FILE *out, const struct op_selection *selection);
/* Calls op_print_notices() for each recording, closes them all, and frees the selection. */
void op_end_selection(struct op_selection *selection, bool headers_shown);

#endif /* OPROFILE_HOST_COMMON_SELECTION_H */
