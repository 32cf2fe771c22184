/* SPDX-License-Identifier: GPL-2.0 */
/*
 * File operations that follow no link in their last component. They print
 * nothing: a failure is -1 or NULL, with errno set.
 */
#ifndef OPROFILE_DEVICE_FILES_H
#define OPROFILE_DEVICE_FILES_H

#include <dirent.h>
#include <stdbool.h>
#include <sys/types.h>

#include "tools/common/write_fully.h"

/* Reads up to size - 1 bytes and ends them with a NUL. */
ssize_t read_file(int dir, const char *name, void *data, size_t size);
/* Opens a regular file that has no other name. */
int open_plain_file(int dir, const char *name, int flags);
/* Creates a new file, removing whatever had the name. */
int create_file(int dir, const char *name, mode_t mode);
/* Waits until a file or a directory would survive a power cut. */
int sync_file(int fd);
/* The same for a new name, as far as its directory can be read. */
void sync_name(const char *path);
/* These two give the file its name only once it is whole and on the disk. */
int publish_file(int dir, const char *name, const void *data, size_t size);
int publish_copy(int dir, const char *name, int source, off_t size);
/* For files written piecemeal: begin, then end, which closes the descriptor. */
int draft_begin(int dir, const char *name);
int draft_end(int dir, const char *name, int fd, bool keep);

bool name_exists(int dir, const char *name);
bool name_refers_to(int dir, const char *name, int fd);

int open_dir(int parent, const char *name);
DIR *list_dir(int parent, const char *name);
/* Creates the directory and any that are missing above it. */
int make_dirs(const char *path);
/* Succeeds if there is no such name. */
int remove_tree(int parent, const char *name);
/* Closes it if it is open, keeps errno, and leaves -1 behind. */
void close_fd(int *fd);

#endif /* OPROFILE_DEVICE_FILES_H */
