/* SPDX-License-Identifier: GPL-2.0 */
/* Finds the recording that a path stands for, whichever option or operand gave the path. */
#ifndef OPROFILE_HOST_COMMON_RECORDING_PATH_H
#define OPROFILE_HOST_COMMON_RECORDING_PATH_H

#include <stdbool.h>

/*
 * If @path is a session directory, its samples directory or a directory that holds a
 * perf.data, returns the path of that recording. Otherwise returns @path.
 */
const char *op_recording_at(const char *path);
/* Whether @path is a perf.data by its contents, a bundle, or one of those directories. */
bool op_is_recording(const char *path);

#endif /* OPROFILE_HOST_COMMON_RECORDING_PATH_H */
