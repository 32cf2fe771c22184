/* SPDX-License-Identifier: GPL-2.0 */
/* A session directory. No link inside it is followed. */
#ifndef OPROFILE_DEVICE_SESSION_H
#define OPROFILE_DEVICE_SESSION_H

#include <stdbool.h>

#define SESSION_LOCK		"lock"
#define SESSION_COMPLETE_DUMP	"complete_dump"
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

/* Creates what is missing. */
int session_create(struct session *session, const char *path);
/* Returns 1 if it opened a session, 0 if there is none, or -1. */
int session_find(struct session *session, const char *path);
void session_close(struct session *session);

/* Returns true, after a warning, if "current" was left unfinished. */
bool session_repair(const struct session *session);
/* Makes an empty private directory for a recording, and moves an older one aside. */
int session_new_recording(const struct session *session, const char *name);
bool session_has_current(const char *path);
/* Takes back a new "current" after a start that was refused. */
void session_undo_current(const char *path, bool had_current);

#endif /* OPROFILE_DEVICE_SESSION_H */
