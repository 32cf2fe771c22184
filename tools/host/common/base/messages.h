/* SPDX-License-Identifier: GPL-2.0 */
/* What a command prints on standard error: warnings, fatal errors and progress. */
#ifndef OPROFILE_HOST_COMMON_BASE_MESSAGES_H
#define OPROFILE_HOST_COMMON_BASE_MESSAGES_H

#include "tools/lib/base/util.h"

#define OP_EXIT_USAGE	2

/* Prints one line, after the command's name. Bytes that are not printable are escaped. */
OP_PRINTF(1, 2) void op_warn(const char *format, ...);
/* The same, and then exits with status 1. */
OP_PRINTF(1, 2) _Noreturn void op_die(const char *format, ...);
/* The same, with a pointer to --help, and then exits with OP_EXIT_USAGE. */
OP_PRINTF(1, 2) _Noreturn void op_die_usage(const char *format, ...);

/*
 * Shows progress if standard error is a terminal and the work has taken a while.
 * @share is the part that is done, from 0 to 1, or negative if that is unknown.
 */
void op_show_progress(uint64_t samples, double share);
void op_clear_progress(void);

#endif /* OPROFILE_HOST_COMMON_BASE_MESSAGES_H */
