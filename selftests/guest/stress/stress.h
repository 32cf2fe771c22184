/* SPDX-License-Identifier: GPL-2.0 */
/* What the stress test's main program and its actors share. */
#ifndef OPROFILE_STRESS_H
#define OPROFILE_STRESS_H

#include <stdbool.h>

/* The state of the test, in memory that all its processes share. */
struct board {
	bool over;		/* the round has ended */
	unsigned long bad_streams;
	unsigned long successes[16];	/* of each actor */
};

extern struct board *board;

struct actor {
	const char *name;
	/* Acts once, and returns whether that worked. Other actors may well make it fail. */
	bool (*act)(void);
	bool leaves_session_alone;
};

extern const struct actor actors[];

#endif /* OPROFILE_STRESS_H */
