/* SPDX-License-Identifier: GPL-2.0 */
/*
 * File operations that never follow a symbolic link in the last component of a path. They print
 * nothing: a failure returns -1 or NULL, with errno set.
 */
#ifndef OPROFILE_DEVICE_FILES_H
#define OPROFILE_DEVICE_FILES_H

#include <dirent.h>
#include <stdbool.h>
#include <sys/types.h>

#include "tools/common/write_fully.h"

/* Reads up to size - 1 bytes and ends them with a NUL. */
ssize_t read_file(int dir, const char *name, void *data, size_t size);
/* Gives a value to a file that the kernel provides, such as a sysctl. */
int write_kernel_file(const char *path, const char *text);
/* Opens a regular file. Fails with ELOOP for a special file or one with several hard links. */
int open_plain_file(int dir, const char *name, int flags);
/* Creates a new file, removing whatever had the name. */
int create_file(int dir, const char *name, mode_t mode);
/* Syncs a file or a directory, so that it survives a power cut. */
int sync_file(int fd);
/* Syncs the directory that holds @path, if it can be opened, so that a new name survives too. */
void sync_name(const char *path);
/* These two write under a temporary name, and rename the file once it is complete and synced. */
int publish_file(int dir, const char *name, const void *data, size_t size);
int publish_copy(int dir, const char *name, int source, off_t size);
/*
 * The same for a file that is written in pieces. draft_end() closes the descriptor, and
 * publishes the file if @keep is set, or else removes it.
 */
int draft_begin(int dir, const char *name);
int draft_end(int dir, const char *name, int fd, bool keep);

bool name_exists(int dir, const char *name);
bool name_refers_to(int dir, const char *name, int fd);

int open_dir(int parent, const char *name);
/* Opens the directory that holds @path. */
int open_parent(const char *path);
DIR *list_dir(int parent, const char *name);
/* Creates the directory and any that are missing above it. */
int make_dirs(const char *path);
/* Removes a file, or a directory and its contents. A name that does not exist is no error. */
int remove_tree(int parent, const char *name);
/* Closes *@fd if it is open, and sets it to -1. Preserves errno. */
void close_fd(int *fd);

#endif /* OPROFILE_DEVICE_FILES_H */
