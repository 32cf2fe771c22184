/* SPDX-License-Identifier: GPL-2.0 */
/* The lock that says which daemon records in a session directory. */
#ifndef OPROFILE_DEVICE_SESSION_LOCK_H
#define OPROFILE_DEVICE_SESSION_LOCK_H

#include <sys/types.h>

#include "tools/device/session/session.h"

/* Publishes our pid, and returns the descriptor that vouches for it while open. */
int session_lock(const struct session *session);
/* The pid of the live daemon that holds the lock, 0 if none does, or -1. */
pid_t daemon_find(const char *session_dir);
/* Gives a pidfd, which keeps meaning the daemon even if its pid is reused, or -1 for none. */
int session_open_daemon(const struct session *session, int *daemon);

#endif /* OPROFILE_DEVICE_SESSION_LOCK_H */
