/* SPDX-License-Identifier: GPL-2.0 */
/* Reads the module's stream, and hands each record to the stages. A process has one pipeline. */
#ifndef OPROFILE_DEVICE_PIPELINE_H
#define OPROFILE_DEVICE_PIPELINE_H

#include "tools/device/stages/stage.h"

enum pipeline_status {
	PIPELINE_MORE,		/* there may be more to read */
	PIPELINE_EMPTY,		/* there is nothing to read at the moment */
	PIPELINE_STOPPED,	/* sampling has stopped, and the whole run has been read */
	PIPELINE_RESTARTED,	/* the module began a new stream: call pipeline_begin() */
	PIPELINE_BROKEN,	/* the cause has been printed */
};

/* If @pid is not 0, only the samples of that process and its descendants are kept. */
int pipeline_open(struct output *output, const struct settings *settings,
		  char *const *command_line, pid_t pid);
/* The same without a recording: @watcher takes every record and every sample. */
int pipeline_open_to_watch(const struct stage_ops *watcher, const struct settings *settings, pid_t pid);
/* Call whenever the output has become a new recording or, with --keep, for each new stream. */
void pipeline_begin(void);
/* With --keep: writes the window that ends at @end to the output, which must be a new recording. */
void pipeline_replay(uint64_t end);
/* Reads from the module's buffer once, and hands every whole record to the stages. */
enum pipeline_status pipeline_pump(int fd);
/* Writes the records that stages hold back: all of them, or only those that are due. */
void pipeline_flush(bool all);

/* Whether the current recording has received the start of a stream. */
bool pipeline_has_stream(void);
/* Whether the module cannot report new mappings, so that they are read from /proc. */
bool pipeline_maps_are_partial(void);
/* Returns the number of further descriptors that must wake the recorder, and sets @fds. */
unsigned int pipeline_wakers(const int **fds);
/* Whether every sample that was taken before @time has been read. */
bool pipeline_has_passed(uint64_t time);
const struct recording_totals *pipeline_totals(void);

#endif /* OPROFILE_DEVICE_PIPELINE_H */
