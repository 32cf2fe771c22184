/* SPDX-License-Identifier: GPL-2.0 */
/* Finds, opens and reads recordings. Unlike the library, these functions exit on failure. */
#ifndef OPROFILE_HOST_COMMON_INPUT_H
#define OPROFILE_HOST_COMMON_INPUT_H

#include "tools/lib/profile/profile.h"

/* Returns the path of the recording that the options name, or else of the default one. */
const char *op_find_recording(void);
/* Whether an operand names the recording to read, rather than an image or a thread. */
bool op_operand_is_recording(const char *word);
/*
 * Opens a recording with the shared options. If its file is called perf.data,
 * the files beside it, such as kallsyms, are used too.
 */
struct op_profile *op_open_profile(const char *path);
/* The same, but @root takes the place of --root unless it is NULL. */
struct op_profile *op_open_profile_in(const char *path, const char *root);
/* Reads the next sample, and shows progress on a terminal. Returns false at the end. */
bool op_next_sample(struct op_profile *profile, struct op_record *record);

/* Also true if permission is denied, so that the caller opens it and reports that error. */
bool op_exists(const char *path);
/* Whether @path is a file that this command has opened as a recording. */
bool op_is_input(const char *path);

#endif /* OPROFILE_HOST_COMMON_INPUT_H */
