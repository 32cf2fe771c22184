/* SPDX-License-Identifier: GPL-2.0 */
/* The ops table that each output format of opreport fills in. */
#ifndef OPROFILE_HOST_OPREPORT_FORMATS_FORMAT_H
#define OPROFILE_HOST_OPREPORT_FORMATS_FORMAT_H

#include <stdio.h>

#include "tools/host/opreport/model/report.h"

struct report_format {
	const char *name;		/* the value of --format */
	void (*print)(FILE *out, const struct report *report);
	stack_taker *take_stack;	/* optional: sees each sample before print() is called */
	const char *ignored_options;	/* the letters of those that have no effect on it */
	bool needs_stacks;		/* it prints each column's tree of whole stacks */
	bool needs_timeline;		/* and each column's timeline */
	bool compares_stacks;		/* with needs_stacks: it can show two profiles */
	bool shows_inlines;		/* --inline is its default */
	bool is_binary;			/* it must not be written to a terminal */
	/*
	 * The format is for a person to read. It starts with the header, whose notices
	 * then need no repeating on standard error, and its columns follow the
	 * recorder's --separate. Formats for programs keep the same rows however the
	 * recording was made.
	 */
	bool is_for_people;
};

#endif /* OPROFILE_HOST_OPREPORT_FORMATS_FORMAT_H */
