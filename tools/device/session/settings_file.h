/* SPDX-License-Identifier: GPL-2.0 */
/* opcontrol's stored settings, in the KEY=value form of OProfile's daemonrc. */
#ifndef OPROFILE_DEVICE_SETTINGS_FILE_H
#define OPROFILE_DEVICE_SETTINGS_FILE_H

#include "tools/device/module/user_settings.h"

/* OPROFILE_DAEMONRC, or the usual place. */
const char *settings_path(void);
/* A missing file changes nothing. */
int settings_load(struct settings *settings, const char *path);
int settings_save(const struct settings *settings, const char *path);

#endif /* OPROFILE_DEVICE_SETTINGS_FILE_H */
