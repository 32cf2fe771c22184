/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The recorder, which oprofiled and operf share. It reads the module's stream into a recording,
 * and begins a new recording after a reset or a save. A process has one recorder.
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
	RECORDER_FAILED,	/* or out of space; the cause has been printed */
};

/* Opens the module's buffer. Samples that an earlier run left there go to samples/unread. */
int recorder_open(const struct recorder_options *options);
/* Creates the recording, moving an earlier one aside. With --keep, creates nothing. */
int recorder_begin(void);
/* Sleeps until there is data, a signal or a change in the session directory. */
void recorder_wait(int timeout_ms);
/*
 * Whether this turn of the loop should look for session files that others removed. While the
 * module lacks unwind rules it wakes us every few samples, too often to look up paths each time.
 */
bool recorder_checks_files(void);
/* Handles the records that are readable now, without waiting for more. */
enum recorder_state recorder_work(void);
/* Writes every sample taken so far, and syncs the recording to the disk. */
enum recorder_state recorder_dump(void);
/* False while recorder_work() still copies kernel symbols that the last dump needs. */
bool recorder_dump_is_complete(void);
/* Stops sampling and writes the rest. Waits up to @patience_ms for a copy of kallsyms to finish. */
enum recorder_state recorder_finish(unsigned int patience_ms);
/* With --keep: writes the held window as a new recording. A failure loses nothing that is held. */
int recorder_save(void);
/* With --keep: leaves the samples so far out of later saves. */
void recorder_forget(void);
/* Stops sampling and discards the samples, after a start that failed halfway. */
void recorder_cancel(void);
const struct output *recorder_output(void);

#endif /* OPROFILE_DEVICE_RECORDER_H */
