/* SPDX-License-Identifier: GPL-2.0 */
/* Runs the command that is measured. It is forked early, and held until the counters run. */
#ifndef OPROFILE_DEVICE_CHILD_H
#define OPROFILE_DEVICE_CHILD_H

#include <stdbool.h>
#include <sys/types.h>

struct child {
	pid_t pid;
	const char *name;
	int go, report;		/* pipes, because a small kernel may lack sockets */
	bool has_ended;
	int status;	/* the exit status, as a shell would report it */
};

/* Forks the child, which waits for child_release(). If we exit first, so does the child. */
int child_spawn(struct child *child, char **argv, bool stdout_to_stderr);
/* Lets the child execute the command. If it cannot, this fails and sets the status. */
int child_release(struct child *child);
bool child_has_ended(struct child *child, bool wait);

#endif /* OPROFILE_DEVICE_CHILD_H */
