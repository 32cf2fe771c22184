/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The daemon's log is its standard error. Its own remarks start with a time,
 * and the warnings and errors that opcontrol passes on start with its name.
 */
#ifndef OPROFILE_DEVICE_DAEMON_LOG_H
#define OPROFILE_DEVICE_DAEMON_LOG_H

#include "tools/device/os/message.h"
#include "tools/device/session/session.h"

/* Makes the session's log this process's standard error. */
int log_open(const struct session *session);
void log_remark(const char *format, ...) PRINTF_LIKE(1);
void log_new_recording(void);
/* Repeats the last recording's warnings and errors; -1 if there was an error. */
int log_show_problems(const struct session *session);

#endif /* OPROFILE_DEVICE_DAEMON_LOG_H */
