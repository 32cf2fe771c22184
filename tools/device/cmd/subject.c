// SPDX-License-Identifier: GPL-2.0
/* Chooses what operf, ocount or optop measures, and notices when that has ended. */
#include <signal.h>

#include "tools/device/cmd/subject.h"
#include "tools/device/os/message.h"
#include "tools/device/os/process.h"
#include "tools/device/os/signals.h"
#include "tools/device/os/text.h"

#define PID_CHECK_MS	100

int subject_take_pid(struct subject *subject, char *text)
{
	uint64_t pid;

	if (!parse_number(trim(text), 10, INT32_MAX, &pid) || !pid)
		return fail("--pid takes a process id, not \"%s\"", text);
	/* If the id is a thread's, take the whole process. */
	subject->watched_pid = process_of_thread((pid_t)pid);
	return subject->watched_pid ? 0 : fail("there is no process %s; ps shows those that run", text);
}

int subject_check(const struct subject *subject, bool has_command, const char *verb)
{
	if (subject->is_system_wide && subject->watched_pid)
		return fail("--system-wide and --pid exclude each other; give one");
	if (!has_command && !subject->is_system_wide && !subject->watched_pid)
		return fail("nothing to %s; give a command, --pid or --system-wide", verb);
	return 0;
}

pid_t subject_pid(const struct subject *subject)
{
	return subject->is_system_wide ? 0 : subject->watched_pid ?: subject->child.pid;
}

/* Passes a signal on to the command, unless the terminal sent it to both of us. */
static bool is_interrupted(const struct child *child)
{
	static const int numbers[] = { SIGINT, SIGTERM, SIGHUP };

	for (size_t i = 0; i < ARRAY_SIZE(numbers); i++) {
		if (!signal_take(numbers[i]))
			continue;
		if (child->pid && !child->has_ended && !signal_was_typed(numbers[i]))
			kill(child->pid, numbers[i]);
		return true;
	}
	return false;
}

bool subject_is_over(struct subject *subject)
{
	if (is_interrupted(&subject->child))
		return true;
	if (subject->child.pid)
		return child_has_ended(&subject->child, false);
	return subject->watched_pid && !process_is_alive(subject->watched_pid);
}

int subject_wait_ms(const struct subject *subject, int wanted_ms)
{
	bool must_look = subject->watched_pid && !subject->child.pid;

	return must_look && wanted_ms > PID_CHECK_MS ? PID_CHECK_MS : wanted_ms;
}

int subject_finish(struct subject *subject)
{
	/* The command may outlive the measurement, and signals must still reach it. */
	while (subject->child.pid && !child_has_ended(&subject->child, false)) {
		signals_wait(-1);
		is_interrupted(&subject->child);
	}
	return subject->child.status;
}
