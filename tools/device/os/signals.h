/* SPDX-License-Identifier: GPL-2.0 */
/* Turns signals into flags and a descriptor that poll() can wait on. */
#ifndef OPROFILE_DEVICE_SIGNALS_H
#define OPROFILE_DEVICE_SIGNALS_H

#include <stdbool.h>

/*
 * Catches SIGINT, SIGTERM, SIGHUP and SIGCHLD. The first three request the end of the recording,
 * and stay ignored if they were. A daemon is controlled by SIGTERM and SIGHUP, so it always catches
 * them, and there SIGHUP requests no end. SIGPIPE, SIGXFSZ, SIGUSR1, SIGUSR2 and SIGALRM no longer
 * kill the process.
 *
 * Once the end has been requested, a blocked system call fails with EINTR within a second.
 */
int signals_catch(bool is_daemon);
bool signals_request_end(void);
/* Whether the end was requested again, a second or more after the first request. */
bool signals_insist(void);
/* Readable after a signal, until signals_acknowledge(). */
int signals_fd(void);
void signals_acknowledge(void);
/* Sleeps until a signal arrives, for at most @timeout_ms unless that is negative. */
void signals_wait(int timeout_ms);
/* Whether the signal has arrived since the last call for it. */
bool signal_take(int number);
/* Whether the signal last came from the terminal, which sends it to the whole process group. */
bool signal_was_typed(int number);

#endif /* OPROFILE_DEVICE_SIGNALS_H */
