/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Carries the module's stream to an output: adds what only user space knows,
 * and drops or merges samples if asked. A process has one stream.
 */
#ifndef OPROFILE_DEVICE_STREAM_H
#define OPROFILE_DEVICE_STREAM_H

#include <sys/types.h>

#include "tools/device/module/choices.h"
#include "tools/device/record/writer.h"

struct stream_totals {
	uint64_t samples, lost, sideband_lost, throttles;
};

enum stream_status {
	STREAM_MORE,		/* there may be more to read */
	STREAM_EMPTY,
	STREAM_STOPPED,		/* sampling stopped, and all of the run is read */
	STREAM_RESTARTED,	/* a new stream begins: call stream_begin() */
	STREAM_BROKEN,
};

/* With a pid, keeps only that process and its descendants. */
int stream_init(struct output *output, const struct settings *settings, pid_t pid);
/* Call when the output is a new file. */
void stream_begin(char *const *command_line);
/* Whether any of the module's stream is in the output. */
bool stream_has_begun(void);
/* Whether the module cannot report mappings, so that they are taken from /proc. */
bool stream_maps_are_partial(void);
/* Whether every sample that was taken before this time has been read. */
bool stream_has_passed(uint64_t time);
/* Reads once, and writes every whole record out. */
enum stream_status stream_pump(int fd);
/* Writes samples that wait to be merged: all, or only if their window is over. */
void stream_flush(bool all);
/* Of the present output. */
const struct stream_totals *stream_totals(void);

#endif /* OPROFILE_DEVICE_STREAM_H */
