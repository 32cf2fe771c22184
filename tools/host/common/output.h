/* SPDX-License-Identifier: GPL-2.0 */
/* The file or stream that a command writes its result to. */
#ifndef OPROFILE_HOST_COMMON_OUTPUT_H
#define OPROFILE_HOST_COMMON_OUTPUT_H

#include <stdio.h>

/*
 * Opens @path for writing; NULL and "-" mean standard output. Exits if @path
 * cannot be written, or is a recording that the command has opened.
 */
FILE *op_open_output(const char *path);
/* Exits if any write to @out failed. */
void op_close_output(FILE *out);

#endif /* OPROFILE_HOST_COMMON_OUTPUT_H */
