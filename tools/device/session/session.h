/* SPDX-License-Identifier: GPL-2.0 */
/* The session directory and its recordings. Symbolic links inside it are never followed. */
#ifndef OPROFILE_DEVICE_SESSION_H
#define OPROFILE_DEVICE_SESSION_H

#include <stdbool.h>

#define SESSION_LOCK		"lock"
#define SESSION_COMPLETE_DUMP	"complete_dump"
#define SESSION_SAVE_REQUEST	"save_request"
#define SESSION_RESET_REQUEST	"reset_request"
#define SESSION_SAMPLES		"samples"
/* These are in the samples directory. */
#define SESSION_LOG		"oprofiled.log"
#define SESSION_CURRENT		"current"
#define SESSION_PREVIOUS	"previous"
#define SESSION_UNREAD		"unread"

struct session {
	const char *path;
	int root, samples;
};

/* Opens the session directory, and creates it and its samples directory if they are missing. */
int session_create(struct session *session, const char *path);
/* Opens an existing session directory. Returns 1, 0 if there is none, or -1 for an error. */
int session_find(struct session *session, const char *path);
void session_close(struct session *session);

/* If "current" was left unfinished, repairs it, warns and returns true. */
bool session_repair(const struct session *session);
/* Moves an older recording called @name aside, and returns a new, private, open directory. */
int session_new_recording(const struct session *session, const char *name);
bool session_has_current(const char *path);
/* After a failed start, removes the new "current" and moves the earlier one back. */
void session_undo_current(const char *path, bool had_current);

#endif /* OPROFILE_DEVICE_SESSION_H */
