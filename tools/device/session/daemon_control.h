/* SPDX-License-Identifier: GPL-2.0 */
/* Starts the daemon of a session directory, asks it for dumps, and ends it. */
#ifndef OPROFILE_DEVICE_DAEMON_CONTROL_H
#define OPROFILE_DEVICE_DAEMON_CONTROL_H

#include "tools/device/module/user_settings.h"

int daemon_launch(const struct settings *settings, bool verbose);
/* Returns when all samples so far are on the disk; at once if no daemon runs. */
int daemon_dump(const char *session_dir);
/* A dump, for which a daemon with --keep also obeys SESSION_SAVE_REQUEST or SESSION_RESET_REQUEST. */
int daemon_request(const char *session_dir, const char *request);
int daemon_end(const char *session_dir);
/* If the last recorder left its recording unfinished, repairs it, warns and returns 1. */
int daemon_repair(const char *session_dir);
/* Prints the warnings and errors in the daemon's log. Returns -1 if there was an error. */
int daemon_show_problems(const char *session_dir);

#endif /* OPROFILE_DEVICE_DAEMON_CONTROL_H */
