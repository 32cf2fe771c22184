/* SPDX-License-Identifier: GPL-2.0 */
/* Where a recorder writes: a session's "current", a file or standard output. */
#ifndef OPROFILE_DEVICE_RECORDING_H
#define OPROFILE_DEVICE_RECORDING_H

#include <limits.h>

#include "tools/device/module/choices.h"
#include "tools/device/record/writer.h"

struct recording {
	struct output output;
	char path[PATH_MAX + 32];
	int folder, mark;	/* -1 outside a session */
};

#define RECORDING_INIT	{ .output.fd = -1, .folder = -1, .mark = -1 }

/* These move an earlier recording aside, and write the stream's header. */
int recording_begin_in_session(struct recording *recording, const struct settings *settings);
/* "-" is standard output. */
int recording_begin_file(struct recording *recording, const struct settings *settings,
			 const char *name);
/* Puts all that was written on the disk. */
void recording_sync(struct recording *recording);
/* One that is not whole is mended, and says so from then on. It may be called again. */
void recording_end(struct recording *recording, bool is_whole);

#endif /* OPROFILE_DEVICE_RECORDING_H */
