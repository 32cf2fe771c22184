// SPDX-License-Identifier: GPL-2.0
/* Reads facts about a running process from /proc. */
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "tools/device/os/files.h"
#include "tools/device/os/process.h"
#include "tools/device/os/text.h"

/* No true line of ancestors is longer: this is the kernel's PID_MAX_LIMIT. */
#define MAX_GENERATIONS	(4 << 20)

/* Returns a field of /proc/PID/status, or "" if the process is gone. */
static const char *status_field(pid_t pid, const char *label)
{
	static char status[2048];
	char path[32], *field;

	snprintf(path, sizeof(path), "/proc/%d/status", (int)pid);
	read_file(AT_FDCWD, path, status, sizeof(status));
	field = strstr(status, label);
	if (!field)
		return "";
	field += strlen(label);
	return next_field(&field, "\n");
}

static pid_t status_number(pid_t pid, const char *label)
{
	uint64_t number = 0;

	parse_number(status_field(pid, label), 10, INT32_MAX, &number);
	return (pid_t)number;
}

bool process_is_alive(pid_t pid)
{
	char state = *status_field(pid, "\nState:");

	/* If the main thread exits first, it shows as a zombie while the other threads run. */
	return state && (state != 'Z' || status_number(pid, "\nThreads:") > 1);
}

bool process_is_named(pid_t pid, const char *name)
{
	return !strcmp(status_field(pid, "Name:"), name);
}

bool process_is_of_user(pid_t pid, uid_t user)
{
	char first_id[16];

	snprintf(first_id, sizeof(first_id), "%u\t", (unsigned int)user);
	return after_prefix(status_field(pid, "\nUid:"), first_id);
}

pid_t process_of_thread(pid_t tid)
{
	return status_number(tid, "\nTgid:");
}

pid_t process_own_pid(pid_t pid)
{
	/* The field lists one pid for each nested namespace. Kernels without namespaces lack it. */
	const char *innermost = strrchr(status_field(pid, "\nNStgid:"), '\t');
	uint64_t number;

	return innermost && parse_number(innermost + 1, 10, INT32_MAX, &number) ?
	       (pid_t)number : process_of_thread(pid);
}

bool process_has_other_root(pid_t pid)
{
	struct stat its, ours;
	char path[32];

	snprintf(path, sizeof(path), "/proc/%d/root", (int)pid);
	return !stat(path, &its) && !stat("/", &ours) &&
	       (its.st_dev != ours.st_dev || its.st_ino != ours.st_ino);
}

bool process_descends_from(pid_t pid, pid_t ancestor)
{
	for (int i = 0; pid && pid != ancestor && i < MAX_GENERATIONS; i++)
		pid = status_number(pid, "\nPPid:");
	return pid == ancestor;
}
