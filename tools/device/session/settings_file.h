/* SPDX-License-Identifier: GPL-2.0 */
/* Loads and saves opcontrol's settings, in the KEY=value form of OProfile's daemonrc. */
#ifndef OPROFILE_DEVICE_SETTINGS_FILE_H
#define OPROFILE_DEVICE_SETTINGS_FILE_H

#include "tools/device/module/user_settings.h"

/* The path in the environment variable OPROFILE_DAEMONRC, or else /root/.oprofile/daemonrc. */
const char *settings_path(void);
/* A file that does not exist is no error, and leaves the settings unchanged. */
int settings_load(struct settings *settings, const char *path);
int settings_save(const struct settings *settings, const char *path);

#endif /* OPROFILE_DEVICE_SETTINGS_FILE_H */
