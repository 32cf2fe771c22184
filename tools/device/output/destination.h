/* SPDX-License-Identifier: GPL-2.0 */
/* Creates and closes a recording: in a session directory, in a file, or on standard output. */
#ifndef OPROFILE_DEVICE_DESTINATION_H
#define OPROFILE_DEVICE_DESTINATION_H

#include <limits.h>

#include "tools/device/module/user_settings.h"
#include "tools/device/output/output.h"

struct destination {
	struct output output;
	char path[PATH_MAX + 32];
	int dir, mark;	/* see repair.h for the mark; both -1 for a pipe or a device */
};

#define DESTINATION_INIT	{ .output.fd = -1, .dir = -1, .mark = -1 }

/* These two move an earlier recording aside, and write the new one's header. */
int destination_begin_in_session(struct destination *destination, const struct settings *settings);
/* The name "-" means standard output. */
int destination_begin_file(struct destination *destination, const struct settings *settings,
			   const char *name);
/* If the file @name was left unfinished, repairs it, warns and returns true. */
bool destination_repair_file(const char *name);
/* Syncs everything that has been written to the disk. */
void destination_sync(struct destination *destination);
/*
 * Closes the recording. If it is not whole, it is repaired and gets a note that it ends early.
 * A second call does nothing.
 */
void destination_end(struct destination *destination, bool is_whole);

#endif /* OPROFILE_DEVICE_DESTINATION_H */
