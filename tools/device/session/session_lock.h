/* SPDX-License-Identifier: GPL-2.0 */
/* The lock that says which daemon records in a session directory. */
#ifndef OPROFILE_DEVICE_SESSION_LOCK_H
#define OPROFILE_DEVICE_SESSION_LOCK_H

#include <sys/types.h>

#include "tools/device/session/session.h"

/* Writes our pid to the lock file. The lock is held while the returned descriptor is open. */
int session_lock(const struct session *session);
/* The pid of the live daemon that holds the lock, 0 if none does, or -1. */
pid_t daemon_find(const char *session_dir);
/* Sets @daemon to a pidfd, which is safe against reuse of the pid, or to -1 if no daemon runs. */
int session_open_daemon(const struct session *session, int *daemon);

#endif /* OPROFILE_DEVICE_SESSION_LOCK_H */
