/* SPDX-License-Identifier: GPL-2.0 */
/* The command that operf profiles. It waits to run until sampling has started. */
#ifndef OPROFILE_DEVICE_CHILD_H
#define OPROFILE_DEVICE_CHILD_H

#include <stdbool.h>
#include <sys/types.h>

struct child {
	pid_t pid;
	const char *name;
	int go, report;		/* pipes, since a small kernel has no sockets */
	bool has_ended;
	int status;	/* as a shell would give it */
};

/* The child ends by itself if it is never released. */
int child_spawn(struct child *child, char **argv, bool stdout_to_stderr);
/* Fails, and sets the status, if the command cannot be executed. */
int child_release(struct child *child);
bool child_has_ended(struct child *child, bool wait);

#endif /* OPROFILE_DEVICE_CHILD_H */
