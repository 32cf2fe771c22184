// SPDX-License-Identifier: GPL-2.0
/*
 * The stress test's actors. Each does one thing to the module, over and over, in its own process.
 */
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>

#include "selftests/guest/fs.h"
#include "selftests/guest/tally.h"
#include "stress.h"

#define PICK(...) \
	((const char *[]){ __VA_ARGS__ } \
	 [random() % (sizeof((const char *[]){ __VA_ARGS__ }) / sizeof(char *))])

static void doze(long most_ms)
{
	usleep(random() % (most_ms * 1000));
}

/* Settings cannot be written during a run, so without these stops nearly every write would fail. */
static void now_and_then_stop(void)
{
	if (random() % 4 == 0)
		put(FS "/enable", "0");
}

static bool write_slot(void)
{
	const char *slot = PICK("0", "1");
	const char *values[][2] = {
		{ "event", PICK(getenv("OP_CYCLES"), getenv("OP_CYCLES"),
				getenv("OP_INSTRUCTIONS")) },
		{ "count", PICK("1", "20000", "100000", "1000000") },
		{ "kernel", PICK("0", "1", "1") },
		{ "enabled", PICK("0", "1", "1") },
	};
	char path[64];
	int error = 0;

	now_and_then_stop();
	for (size_t i = 0; i < sizeof(values) / sizeof(*values); i++) {
		snprintf(path, sizeof(path), FS "/%s/%s", slot, values[i][0]);
		error |= put(path, values[i][1]);
	}
	doze(200);
	return !error;
}

static bool write_settings(void)
{
	doze(200);
	now_and_then_stop();
	return !put(FS "/backend", PICK("auto", "auto", "native", "perf", "poll", "timer")) &&
	       !put(FS "/cpu_buffer_size", PICK("1", "64", "8192")) &&
	       !put(FS "/buffer_size", PICK("32769", "131072")) &&
	       !put(FS "/backtrace_depth", PICK("0", "0", "4", "64")) &&
	       !put(FS "/stack_size", PICK("0", "0", "512", "8192"));
}

static bool start_and_stop(void)
{
	bool started = !put(FS "/enable", "1");

	doze(300);
	put(FS "/enable", "0");
	doze(100);
	return started;
}

static bool dump_or_restart(void)
{
	doze(100);
	return !put(PICK(FS "/dump", FS "/dump", FS "/restart"), "1");
}

static bool read_until_killed(void)
{
	struct tally tally = {};
	pid_t reader = fork();
	int fd, status = 0;

	if (!reader) {
		fd = open(FS "/buffer", O_RDONLY);
		if (fd < 0)
			_exit(1);
		if (!read_stream(fd, &tally))
			board->bad_streams++;
		_exit(0);
	}
	doze(600);
	if (reader > 0 && !kill(reader, SIGKILL))
		waitpid(reader, &status, 0);
	return !WIFEXITED(status) || !WEXITSTATUS(status);
}

static bool remount_and_unload(void)
{
	bool unloaded = false;

	doze(1500);
	umount2(FS, MNT_DETACH);
	for (long tries = random() % 80; tries && !unloaded; tries--) {
		unloaded = !unload();
		doze(40);
	}
	return !mount_fs() && unloaded;
}

static bool toggle_tracing(void)
{
	const char *file = PICK("/sys/kernel/tracing/events/portio/enable",
				"/sys/kernel/tracing/events/oprofile/enable");
	bool enabled = !put(file, "1");

	doze(300);
	put(file, "0");
	doze(1000);
	return enabled;
}

static bool cycle_a_cpu(void)
{
	doze(800);
	put("/sys/devices/system/cpu/cpu1/online", "0");
	doze(100);
	return !put("/sys/devices/system/cpu/cpu1/online", "1");
}

static bool fork_and_exec(void)
{
	pid_t child = fork();

	if (!child) {
		execlp("true", "true", NULL);
		_exit(1);
	}
	return child > 0 && waitpid(child, NULL, 0) == child;
}

const struct actor actors[] = {
	{ "write a slot", write_slot },
	{ "write settings", write_settings },
	{ "start and stop", start_and_stop },
	{ "start and stop again", start_and_stop },
	{ "dump or restart", dump_or_restart },
	{ "read until killed", read_until_killed },
	{ "remount and unload", remount_and_unload },
	{ "toggle tracing", toggle_tracing },
	{ "cycle a CPU", cycle_a_cpu, true },
	{ "fork and exec", fork_and_exec, true },
	{ }
};
