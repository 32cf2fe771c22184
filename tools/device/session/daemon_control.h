/* SPDX-License-Identifier: GPL-2.0 */
/* How opcontrol starts, asks and ends the daemon of a session directory. */
#ifndef OPROFILE_DEVICE_DAEMON_CONTROL_H
#define OPROFILE_DEVICE_DAEMON_CONTROL_H

#include "tools/device/module/user_settings.h"

int daemon_launch(const struct settings *settings, bool verbose);
/* Returns when all samples so far are on the disk; at once if no daemon runs. */
int daemon_dump(const char *session_dir);
int daemon_end(const char *session_dir);
/* Returns 1, after a warning, if the last recorder left its recording unfinished. */
int daemon_repair(const char *session_dir);
/* Repeats the daemon's warnings and errors; -1 if there was an error. */
int daemon_show_problems(const char *session_dir);

#endif /* OPROFILE_DEVICE_DAEMON_CONTROL_H */
