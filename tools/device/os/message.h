/* SPDX-License-Identifier: GPL-2.0 */
/* Messages on standard error, and the exit statuses. */
#ifndef OPROFILE_DEVICE_MESSAGE_H
#define OPROFILE_DEVICE_MESSAGE_H

#include <getopt.h>
#include <stdlib.h>

#define EXIT_USAGE	2

#define PRINTF_LIKE(index) __attribute__((__format__(__printf__, index, (index) + 1)))

extern const char *program_name;

/* Prints an error and returns -1. Callers pass the -1 on without printing another message. */
int fail(const char *format, ...) PRINTF_LIKE(1);
void warn_user(const char *format, ...) PRINTF_LIKE(1);
void inform(const char *format, ...) PRINTF_LIKE(1);
_Noreturn void usage_error(const char *format, ...) PRINTF_LIKE(1);

/* getopt_long(), but a bad option ends the program. */
int next_option(int argc, char **argv, const char *letters, const struct option *options);
int print_version(void);

#endif /* OPROFILE_DEVICE_MESSAGE_H */
