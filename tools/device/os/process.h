/* SPDX-License-Identifier: GPL-2.0 */
/* Reads facts about a running process from /proc. */
#ifndef OPROFILE_DEVICE_PROCESS_H
#define OPROFILE_DEVICE_PROCESS_H

#include <stdbool.h>
#include <sys/types.h>

bool process_is_alive(pid_t pid);
bool process_is_named(pid_t pid, const char *name);
/*
 * Compares the real user id. The owner of /proc/PID proves nothing, because any process can
 * make its files there belong to root.
 */
bool process_is_of_user(pid_t pid, uid_t user);
/* Returns the process that a thread belongs to, or 0 if there is no such thread. */
pid_t process_of_thread(pid_t tid);
/* Returns the pid that the process has in its own pid namespace, or 0 if it is gone. */
pid_t process_own_pid(pid_t pid);
/* Whether it is alive, and in a chroot or a container. */
bool process_has_other_root(pid_t pid);
bool process_descends_from(pid_t pid, pid_t ancestor);

#endif /* OPROFILE_DEVICE_PROCESS_H */
