/* SPDX-License-Identifier: GPL-2.0 */
/* Reads one of our own recordings into a hot list. */
#ifndef OPROFILE_DEVICE_HOT_FILE_H
#define OPROFILE_DEVICE_HOT_FILE_H

#include "tools/device/top/hot_collect.h"

/* A recording that ends in damage is read up to there, and gets a notice. */
int hot_read_file(struct hot_collector *collector, const char *path);

#endif /* OPROFILE_DEVICE_HOT_FILE_H */
