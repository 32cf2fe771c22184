/* SPDX-License-Identifier: GPL-2.0 */
/* opcontrol's actions. Each returns 0, or -1 after printing the cause. */
#ifndef OPROFILE_DEVICE_ACTIONS_H
#define OPROFILE_DEVICE_ACTIONS_H

#include "tools/device/module/setup.h"

/*
 * Writes the setup to the module, then starts the daemon and sampling if asked to. After a
 * failure, everything is as it was before.
 */
int action_start(const struct settings *settings, const struct setup *setup, bool daemon,
		 bool sampling, bool verbose);
int action_dump(const char *session_dir);
int action_stop(const char *session_dir);
int action_shutdown(const char *session_dir);
int action_reset(const char *session_dir);
int action_save(const char *session_dir, const char *name);
/* Whether --save may use this name in the samples directory. */
bool is_recording_name(const char *name);

#endif /* OPROFILE_DEVICE_ACTIONS_H */
