/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What oprofiled and operf share: reads the module's buffer into a recording,
 * and begins a new one if that is reset or saved. A process has one recorder.
 */
#ifndef OPROFILE_DEVICE_RECORDER_H
#define OPROFILE_DEVICE_RECORDER_H

#include "tools/device/record/pipeline.h"

#define RECORDER_IDLE_MS	1000

struct recorder_options {
	const struct settings *settings;
	char *const *command_line;
	const char *file;	/* instead of the session directory; "-" is standard output */
	pid_t pid;		/* keep only this process and its descendants */
	void (*on_new_recording)(void);
};

enum recorder_state {
	RECORDER_RUNNING,
	RECORDER_AT_LIMIT,
	RECORDER_FAILED,
};

/* Takes the buffer, and sets aside what an earlier run left unread. */
int recorder_open(const struct recorder_options *options);
/* Creates the recording, moving an earlier one aside. */
int recorder_begin(void);
/* Sleeps until there is data, a signal or a change in the session directory. */
void recorder_wait(int timeout_ms);
/* Writes out what is readable. */
enum recorder_state recorder_work(void);
/* Puts every sample taken so far on the disk. */
enum recorder_state recorder_dump(void);
/* False while recorder_work() still copies kernel symbols that the last dump needs. */
bool recorder_dump_is_complete(void);
/* Stops sampling, writes the rest, and waits so long at most for kernel symbols. */
enum recorder_state recorder_finish(unsigned int patience_ms);
/* Stops sampling and drops what it took. */
void recorder_cancel(void);
const struct output *recorder_output(void);

#endif /* OPROFILE_DEVICE_RECORDER_H */
