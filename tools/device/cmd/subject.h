/* SPDX-License-Identifier: GPL-2.0 */
/* What operf, ocount or optop measures: a command, a running process, or the whole system. */
#ifndef OPROFILE_DEVICE_SUBJECT_H
#define OPROFILE_DEVICE_SUBJECT_H

#include "tools/device/os/child.h"

struct subject {
	struct child child;	/* its pid is 0 without a command */
	pid_t watched_pid;	/* of --pid, or 0 */
	bool is_system_wide;
};

/* Takes the value of --pid. */
int subject_take_pid(struct subject *subject, char *text);
/* Refuses a request that has no subject, or two. @verb says what the program does. */
int subject_check(const struct subject *subject, bool has_command, const char *verb);
/* The process to measure with its children, or 0 for all. */
pid_t subject_pid(const struct subject *subject);
/* Whether the subject has ended, or a signal asks for the end. The command gets the signal too. */
bool subject_is_over(struct subject *subject);
/* Shortens a wait, if the subject's end would send no signal that interrupts it. */
int subject_wait_ms(const struct subject *subject, int wanted_ms);
/* Waits for the command, if there is one, and returns its exit status or 0. */
int subject_finish(struct subject *subject);

#endif /* OPROFILE_DEVICE_SUBJECT_H */
