/* SPDX-License-Identifier: GPL-2.0 */
/* Samples into a hot list, with the recorder's pipeline and no recording. */
#ifndef OPROFILE_DEVICE_HOT_WATCH_H
#define OPROFILE_DEVICE_HOT_WATCH_H

#include "tools/device/module/setup.h"
#include "tools/device/top/hot_collect.h"

/* Sets the module up and starts it. If @pid is not 0, only its family's samples are collected. */
int hot_watch_start(struct hot_collector *collector, const struct settings *settings,
		    const struct setup *setup, pid_t pid);
/*
 * Sleeps until there are samples, a signal or, unless @input is negative, something to read there.
 * Then collects the samples. Returns -1 after a failure, and otherwise whether @input is readable.
 */
int hot_watch_wait(int input, int timeout_ms);
/* Collects every sample that has been taken so far. */
int hot_watch_catch_up(void);
/* Does nothing unless the module was started. */
void hot_watch_stop(void);

#endif /* OPROFILE_DEVICE_HOT_WATCH_H */
