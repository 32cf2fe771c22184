/* SPDX-License-Identifier: GPL-2.0 */
/* What opcontrol can do. Each returns 0, or -1 after saying why. */
#ifndef OPROFILE_DEVICE_ACTIONS_H
#define OPROFILE_DEVICE_ACTIONS_H

#include "tools/device/module/setup.h"

/* Writes the setup and, as asked, starts the daemon and sampling; or changes nothing. */
int action_start(const struct settings *settings, const struct setup *setup, bool daemon,
		 bool sampling, bool verbose);
int action_dump(const char *session_dir);
int action_stop(const char *session_dir);
int action_shutdown(const char *session_dir);
int action_reset(const char *session_dir);
int action_save(const char *session_dir, const char *name);
bool is_recording_name(const char *name);

#endif /* OPROFILE_DEVICE_ACTIONS_H */
