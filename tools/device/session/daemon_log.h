/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Writes and reads the daemon's log, which is its standard error. Informational lines start
 * with a timestamp. Warnings and errors start with "oprofiled: ", and opcontrol shows them to
 * the user.
 */
#ifndef OPROFILE_DEVICE_DAEMON_LOG_H
#define OPROFILE_DEVICE_DAEMON_LOG_H

#include "tools/device/os/message.h"
#include "tools/device/session/session.h"

/* Makes the session's log this process's standard error. */
int log_open(const struct session *session);
/* If the log has grown too long, drops all but its latest lines. */
void log_trim(void);
void log_remark(const char *format, ...) PRINTF_LIKE(1);
void log_new_recording(void);
/* Prints the warnings and errors of the latest recording. Returns -1 if there was an error. */
int log_show_problems(const struct session *session);

#endif /* OPROFILE_DEVICE_DAEMON_LOG_H */
