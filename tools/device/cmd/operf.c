// SPDX-License-Identifier: GPL-2.0
/* operf: profiles a command, a process or the whole system in one step. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/device/cmd/commands.h"
#include "tools/device/cmd/lost_records.h"
#include "tools/device/cmd/subject.h"
#include "tools/device/module/setup.h"
#include "tools/device/os/files.h"
#include "tools/device/os/message.h"
#include "tools/device/os/signals.h"
#include "tools/device/os/text.h"
#include "tools/device/output/destination.h"
#include "tools/device/record/recorder.h"
#include "tools/device/session/session.h"

#define DEFAULT_DIR		"oprofile_data"
#define FINISH_PATIENCE_MS	60000

static const struct option options[] = {
	RECORDER_OPTIONS,
	/*
	 * OProfile's operf takes --callgraph without a depth. This entry comes first, so that
	 * it hides the one in SAMPLING_OPTIONS, which demands a depth.
	 */
	{ "callgraph", optional_argument, NULL, 'g' },
	SAMPLING_OPTIONS,
	{ "events", required_argument, NULL, SET_EVENT },
	{ "output", required_argument, NULL, 'o' },
	{ "repair", required_argument, NULL, 'r' },
	{ "system-wide", no_argument, NULL, 's' },
	{ "pid", required_argument, NULL, 'p' },
	{ "separate-thread", no_argument, NULL, 't' },
	{ "separate-cpu", no_argument, NULL, 'c' },
	{ "lazy-conversion", no_argument, NULL, 'l' },
	{ "version", no_argument, NULL, 'v' },
	{ "help", no_argument, NULL, 'h' },
	{ }
};

static const char help[] =
	"Usage: operf [OPTION]... [--system-wide | --pid PID] [COMMAND [ARGUMENT]...]\n"
	"Profile a command and its children, a running process, or the whole system.\n"
	"The recording ends with the command or the process, or on Ctrl-C.\n"
	"\n"
	"  -s, -a, --system-wide     keep the samples of every process\n"
	"  -p, --pid=PID             keep those of PID and the children that it starts\n"
	"  -d, --session-dir=DIR     record under DIR (./" DEFAULT_DIR ")\n"
	"  -o, --output=FILE         write only the stream, to FILE; - is standard output\n"
	"      --repair=FILE         only repair a FILE that a crash left unfinished\n"
	"  -g                        record call graphs, as --callgraph=127\n"
	SAMPLING_HELP
	RECORDER_HELP
	"  -v, --version             print the version\n"
	"  -h, --help                print this help\n"
	"\n"
	"Examples:\n"
	"  operf gzip -k big.log && opreport -l\n"
	"  operf -g -z -F 500 --pid 1234 sleep 10\n"
	"  ssh board operf -o - --system-wide sleep 5 > perf.data\n";

static struct settings settings;
static struct recorder_options recorder = { .settings = &settings };
static struct subject subject;

static int take_option(int option)
{
	switch (option) {
	case 'a':
	case 's':
		subject.is_system_wide = true;
		return 0;
	case 'p':
		return subject_take_pid(&subject, optarg);
	case 'o':
		recorder.file = optarg;
		return 0;
	case 'g':
		if (!settings.callgraph)
			settings.callgraph = DEFAULT_DEPTH;
		return optarg ? settings_set(&settings, SET_CALLGRAPH, optarg) : 0;
	case 'd':
		return settings_set(&settings, SET_SESSION_DIR, optarg);
	case 'e':
		return settings_set(&settings, SET_EVENT, optarg);
	case 'F':
		return settings_set(&settings, SET_FREQUENCY, optarg);
	case 'z':
		return settings_set(&settings, SET_COMPRESS, NULL);
	case 'k':
		return settings_set(&settings, SET_VMLINUX, optarg);
	case 't':
	case 'c':
		return settings_add_separate(&settings, option == 't' ? "thread" : "cpu");
	case 'l':
		inform("--lazy-conversion has no effect: nothing is converted");
		return 0;
	default:
		return settings_set(&settings, option, optarg);
	}
}

static bool writes_to_stdout(void)
{
	return recorder.file && !strcmp(recorder.file, "-");
}

static int check_request(bool has_command)
{
	if (subject_check(&subject, has_command, "profile"))
		return -1;
	if (recorder.file && *settings.session_dir)
		return fail("--output and --session-dir exclude each other; give one");
	if (writes_to_stdout() && isatty(STDOUT_FILENO))
		return fail("a recording is not text; redirect standard output to a file or a pipe");
	if (*settings.kernel_range)
		inform(KERNEL_RANGE_REMARK);
	if (!settings.callgraph && (*settings.unwind || settings.stack_size))
		settings.callgraph = DEFAULT_DEPTH;
	if (!*settings.session_dir && settings_set(&settings, SET_SESSION_DIR, DEFAULT_DIR))
		return -1;
	return settings_check(&settings);
}

/* With --keep the recording is created at the end, which is too late to learn that it cannot be. */
static int check_destination(void)
{
	struct session session;
	int dir, result;

	if (!recorder.file) {
		result = session_create(&session, settings.session_dir);
		session_close(&session);
		return result;
	}
	if (writes_to_stdout() || !access(recorder.file, W_OK))
		return 0;
	dir = open_parent(recorder.file);
	result = dir < 0 ? -1 : faccessat(dir, ".", W_OK, 0);
	close_fd(&dir);
	return result ? fail("cannot create %s: %s", recorder.file, strerror(errno)) : 0;
}

/*
 * In a session directory, create the recording before sampling starts, because copying kallsyms
 * is slow, and remove it again if the start fails. With --output, create the file only after
 * the start, so that a refusal leaves an existing file alone.
 */
static int start(const struct setup *setup)
{
	bool had_current = session_has_current(settings.session_dir);

	if (settings.keep && check_destination())
		return -1;
	if (setup_write(setup) || (!recorder.file && recorder_begin()))
		return -1;
	if (!fs_start()) {
		if ((!recorder.file || !recorder_begin()) &&
		    (!subject.child.pid || !child_release(&subject.child)))
			return 0;
		recorder_cancel();
	}
	if (!recorder.file && !settings.keep)
		session_undo_current(settings.session_dir, had_current);
	return -1;
}

/*
 * On a terminal, show a running count of samples. The cursor is left in the first column, so
 * that the command's own output overwrites the count.
 */
static enum recorder_state record(void)
{
	bool on_terminal = isatty(STDERR_FILENO);
	uint64_t shown = 0;

	if (!subject.child.pid)
		inform("recording; press Ctrl-C to finish");
	while (recorder_work() == RECORDER_RUNNING && !subject_is_over(&subject)) {
		if (on_terminal && pipeline_totals()->samples != shown) {
			shown = pipeline_totals()->samples;
			fprintf(stderr, "operf: %" PRIu64 " samples\033[K\r", shown);
		}
		recorder_wait(subject_wait_ms(&subject, RECORDER_IDLE_MS));
	}
	if (shown)
		fputs("\033[K", stderr);
	return recorder_finish(FINISH_PATIENCE_MS);
}

static void summarise(void)
{
	const struct recording_totals *totals = pipeline_totals();
	char backend[FS_WORD_MAX], advice[OP_THROTTLING_TEXT_SIZE];
	struct stat file;

	inform("%" PRIu64 " samples, %" PRIu64 " lost, %s back end; %" PRIu64 " KiB written to %s",
	       totals->samples, totals->lost, fs_read("active_backend", backend, sizeof(backend)),
	       (recorder_output()->size + 1023) / 1024, recorder_output()->name);
	if (totals->lost)
		warn_user("samples were lost; raise the event's count or --cpu-buffer-size");
	warn_of_lost_records(totals->sideband_lost, totals->sideband_missed);
	if (totals->throttles)
		warn_user("sampling was throttled %" PRIu64 " times. %s", totals->throttles,
			  op_throttling_describe(&totals->throttling, advice));
	if (!totals->samples)
		warn_user("nothing was sampled; run for longer, or lower the event's count");
	else if (recorder.file && !writes_to_stdout() && !stat(recorder.file, &file) &&
		 S_ISREG(file.st_mode))
		inform("to see the hottest functions here: optop --input=%s", recorder.file);
	else if (!recorder.file)
		inform("to see the hottest functions here: optop --session-dir=%s", settings.session_dir);
}

/* The module's settings are restored afterwards, so that this run does not affect the next. */
static int profile(char **command)
{
	static struct setup before, setup;
	bool failed;

	setup_read(&before);
	setup = before;
	if (setup_apply_settings(&setup, &settings))
		return EXIT_USAGE;
	if (*command && child_spawn(&subject.child, command, writes_to_stdout()))
		return EXIT_FAILURE;
	recorder.pid = subject_pid(&subject);
	if (signals_catch(false) || recorder_open(&recorder))
		return EXIT_FAILURE;
	if (start(&setup)) {
		setup_write(&before);
		return subject.child.has_ended ? subject.child.status : EXIT_FAILURE;
	}
	failed = record() == RECORDER_FAILED;
	if (settings.keep && recorder_save())
		failed = true;
	if (recorder_output()->name)
		summarise();
	setup_write(&before);
	return subject_finish(&subject) ?: failed;
}

static int run_repair(const char *file)
{
	if (access(file, R_OK | W_OK)) {
		fail("cannot repair %s: %s", file, strerror(errno));
		return EXIT_FAILURE;
	}
	if (!destination_repair_file(file))
		inform("%s is left as it is: no crashed recorder marked it as unfinished", file);
	return EXIT_SUCCESS;
}

int operf_main(int argc, char **argv)
{
	int option;

	while ((option = next_option(argc, argv, "+ae:d:F:gk:o:p:stclvhz", options)) != -1) {
		if (option == 'v')
			return print_version();
		if (option == 'h')
			return fputs(help, stdout) < 0;
		if (option == 'r')
			return run_repair(optarg);
		if (take_option(option))
			return EXIT_USAGE;
	}
	if (check_request(optind < argc))
		return EXIT_USAGE;
	if (fs_mount_unused())
		return EXIT_FAILURE;
	recorder.command_line = argv;
	return profile(argv + optind);
}
