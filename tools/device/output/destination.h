/* SPDX-License-Identifier: GPL-2.0 */
/* Where a recorder writes: a session's "current", a file or standard output. */
#ifndef OPROFILE_DEVICE_DESTINATION_H
#define OPROFILE_DEVICE_DESTINATION_H

#include <limits.h>

#include "tools/device/module/user_settings.h"
#include "tools/device/output/output.h"

struct destination {
	struct output output;
	char path[PATH_MAX + 32];
	int dir, mark;	/* -1 outside a session */
};

#define DESTINATION_INIT	{ .output.fd = -1, .dir = -1, .mark = -1 }

/* These move an earlier recording aside, and write the stream's header. */
int destination_begin_in_session(struct destination *destination, const struct settings *settings);
/* "-" is standard output. */
int destination_begin_file(struct destination *destination, const struct settings *settings,
			 const char *name);
/* Puts all that was written on the disk. */
void destination_sync(struct destination *destination);
/* One that is not whole is mended, and says so from then on. It may be called again. */
void destination_end(struct destination *destination, bool is_whole);

#endif /* OPROFILE_DEVICE_DESTINATION_H */
