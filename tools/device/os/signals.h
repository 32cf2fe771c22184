/* SPDX-License-Identifier: GPL-2.0 */
/* Turns signals into flags and a descriptor that poll() can wait on. */
#ifndef OPROFILE_DEVICE_SIGNALS_H
#define OPROFILE_DEVICE_SIGNALS_H

#include <stdbool.h>

/*
 * Catches SIGINT, SIGTERM, SIGHUP and SIGCHLD. Ignores SIGPIPE, SIGXFSZ, SIGUSR1, SIGUSR2 and
 * SIGALRM, which would otherwise kill the recorder.
 */
int signals_catch(void);
/* Readable after a signal, until signals_acknowledge(). */
int signals_fd(void);
void signals_acknowledge(void);
/* Whether the signal has arrived since the last call for it. */
bool signal_take(int number);
/* Whether the signal last came from the terminal, which sends it to the whole process group. */
bool signal_was_typed(int number);

#endif /* OPROFILE_DEVICE_SIGNALS_H */
