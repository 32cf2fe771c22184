// SPDX-License-Identifier: GPL-2.0
/*
 * oprofiled: the recording daemon, started by our opcontrol or by a legacy one such as
 * Android's.
 */
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "tools/device/cmd/commands.h"
#include "tools/device/module/setup.h"
#include "tools/device/os/files.h"
#include "tools/device/os/signals.h"
#include "tools/device/os/text.h"
#include "tools/device/record/recorder.h"
#include "tools/device/session/daemon_log.h"
#include "tools/device/session/session.h"
#include "tools/device/session/session_lock.h"

/* Android's opcontrol sends SIGKILL one second after SIGTERM, so finish well before that. */
#define EXIT_PATIENCE_MS	500

enum { OPTION_SEPARATE = SETTING_END, OPTION_UNSUPPORTED = OPTION_SEPARATE + 4 };

static const char *const separate_words[] = { "lib", "kernel", "thread", "cpu" };

static const struct option options[] = {
	RECORDER_OPTIONS,
	{ "events", required_argument, NULL, 'e' },
	{ "separate-lib", required_argument, NULL, OPTION_SEPARATE },
	{ "separate-kernel", required_argument, NULL, OPTION_SEPARATE + 1 },
	{ "separate-thread", required_argument, NULL, OPTION_SEPARATE + 2 },
	{ "separate-cpu", required_argument, NULL, OPTION_SEPARATE + 3 },
	{ "xen-image", required_argument, NULL, OPTION_UNSUPPORTED },
	{ "xen-range", required_argument, NULL, OPTION_UNSUPPORTED },
	{ "ext-feature", required_argument, NULL, 'x' },
	{ "verbose", optional_argument, NULL, 'V' },
	{ "version", no_argument, NULL, 'v' },
	{ "help", no_argument, NULL, 'h' },
	{ }
};

static const char help[] =
	"Usage: oprofiled [OPTION]...\n"
	"Record what the oprofile module samples, in the background. opcontrol starts it.\n"
	"\n"
	"      --session-dir=DIR     record under DIR (" DEFAULT_SESSION_DIR ")\n"
	"  -e, --events=LIST         name:code:counter:count:unitmask:kernel:user,...;\n"
	"                            empty for the timer; without it the slots stay as set\n"
	RECORDER_HELP
	"      --separate-lib=0|1    and -kernel, -thread, -cpu: as --separate\n"
	"  -k FILE, -r A,B           --vmlinux and --kernel-range\n"
	"  -V, --verbose[=LIST]      log each dump\n"
	"  -v, --version             print the version\n"
	"  -h, --help                print this help\n"
	"\n"
	"Example:\n"
	"  oprofiled --session-dir=/tmp/run --events= && echo 1 > " FS_ROOT "/enable\n";

static struct settings settings;
static struct session session = { .root = -1, .samples = -1 };
static char *event_list;
static bool verbose, has_saved;
static int lock = -1;
/* False until the daemon is ready. Until then, errors go to the caller's terminal, not the log. */
static bool detached;

static int take_option(int option)
{
	uint64_t on;

	switch (option) {
	case 'e':
		event_list = optarg;
		return 0;
	case 'k':
		return settings_set(&settings, SET_VMLINUX, optarg);
	case 'r':
		return settings_set(&settings, SET_KERNEL_RANGE, optarg);
	case 'z':
		return settings_set(&settings, SET_COMPRESS, NULL);
	case 'V':
		verbose = true;
		return 0;
	case 'x':
	case OPTION_UNSUPPORTED:
		warn_user("--xen-image, --xen-range and --ext-feature have no effect");
		return 0;
	default:
		if (is_setting(option))
			return settings_set(&settings, option, optarg);
		if (!parse_number(optarg, 10, 1, &on))
			return fail("the --separate-... options take 0 or 1, not \"%s\"", optarg);
		return on ? settings_add_separate(&settings, separate_words[option - OPTION_SEPARATE]) : 0;
	}
}

/* Creates the session directory, the lock and the log, and does so again if they were removed. */
static int claim_session(void)
{
	char path[PATH_MAX + 32];

	snprintf(path, sizeof(path), "%s/" SESSION_LOCK, settings.session_dir);
	if (name_refers_to(AT_FDCWD, path, lock))
		return 0;
	session_close(&session);
	if (session_create(&session, settings.session_dir) || (detached && log_open(&session)))
		return -1;
	close_fd(&lock);
	lock = session_lock(&session);
	return lock < 0 ? -1 : 0;
}

static void release_session(void)
{
	if (name_refers_to(session.root, SESSION_LOCK, lock))
		unlinkat(session.root, SESSION_LOCK, 0);
}

static void reopen_log(void)
{
	session_close(&session);
	if (!session_create(&session, settings.session_dir))
		log_open(&session);
}

static void note_new_recording(void)
{
	if (!detached)
		return;
	reopen_log();
	log_new_recording();
}

static int announce_dump(void)
{
	int fd = create_file(session.root, SESSION_COMPLETE_DUMP, 0600);
	/* ENOENT is no error: the session directory has just been removed, as for a reset. */
	bool failed = fd < 0 ? errno != ENOENT : write_fully(fd, "1\n", 2) != 2;

	close_fd(&fd);
	if (failed)
		return fail("cannot write %s/" SESSION_COMPLETE_DUMP ": %s", session.path,
			    strerror(errno));
	if (verbose)
		log_remark("dumped; %" PRIu64 " samples so far", pipeline_totals()->samples);
	return 0;
}

/* A save that fails is logged, and the daemon goes on. */
static void obey_requests(void)
{
	if (!unlinkat(session.root, SESSION_SAVE_REQUEST, 0))
		has_saved |= !recorder_save();
	if (!unlinkat(session.root, SESSION_RESET_REQUEST, 0))
		recorder_forget();
}

/*
 * A controller asks for a dump by removing complete_dump, or by sending SIGHUP. The file is
 * created again once the samples and the kernel's symbols are on the disk.
 */
static enum recorder_state work(void)
{
	static bool is_dumping;
	bool hangup = signal_take(SIGHUP);
	enum recorder_state state = recorder_work();

	if (state != RECORDER_RUNNING || !(hangup || is_dumping || recorder_checks_files()))
		return state;
	if (claim_session())
		return RECORDER_FAILED;
	if (hangup)
		reopen_log();
	if (hangup || (!is_dumping && !name_exists(session.root, SESSION_COMPLETE_DUMP))) {
		state = recorder_dump();
		if (settings.keep && state == RECORDER_RUNNING)
			obey_requests();
		is_dumping = true;
	}
	if (state != RECORDER_RUNNING || !is_dumping || !recorder_dump_is_complete())
		return state;
	is_dumping = false;
	return announce_dump() ? RECORDER_FAILED : state;
}

static int serve(void)
{
	enum recorder_state state = RECORDER_RUNNING;

	while (state == RECORDER_RUNNING && !signals_request_end()) {
		log_trim();
		state = work();
		if (state == RECORDER_RUNNING)
			recorder_wait(RECORDER_IDLE_MS);
	}
	if (recorder_finish(EXIT_PATIENCE_MS) == RECORDER_FAILED)
		state = RECORDER_FAILED;
	if (settings.keep && !has_saved)
		warn_user("the kept samples were never saved, and are gone; only \"opcontrol --save=NAME\" writes them");
	log_remark("ended; %" PRIu64 " samples recorded, %" PRIu64 " lost",
		   pipeline_totals()->samples, pipeline_totals()->lost);
	release_session();
	return state == RECORDER_FAILED ? EXIT_FAILURE : EXIT_SUCCESS;
}

static int detach(void)
{
	int null = open("/dev/null", O_RDWR | O_CLOEXEC);

	if (null < 0 || chdir("/"))
		return fail("cannot leave the terminal: %s", strerror(errno));
	dup2(null, STDIN_FILENO);
	dup2(null, STDOUT_FILENO);
	close_fd(&null);
	if (log_open(&session))
		return -1;
	detached = true;
	log_new_recording();
	return 0;
}

/*
 * The module's buffer allows one reader. Open it first, so that a second daemon fails before it
 * has changed anything.
 */
static int prepare(char **argv, const struct setup *setup)
{
	struct recorder_options recorder = {
		.settings = &settings,
		.command_line = argv,
		.on_new_recording = note_new_recording,
	};
	bool had_current = session_has_current(settings.session_dir);

	prctl(PR_SET_NAME, "oprofiled");
	if (signals_catch(true) || recorder_open(&recorder) ||
	    (setup && !fs_is_sampling() && setup_write(setup)) || claim_session())
		return -1;
	if (!recorder_begin()) {
		if (!detach())
			return 0;
		if (!settings.keep)
			session_undo_current(settings.session_dir, had_current);
	}
	release_session();
	return -1;
}

/* The parent process exits only once the daemon has opened the buffer and taken the lock. */
static int run_in_background(char **argv, const struct setup *setup)
{
	int ready[2];
	pid_t child;
	char byte;

	/* Close inherited descriptors, or the daemon would hold the caller's pipes and locks. */
	syscall(SYS_close_range, STDERR_FILENO + 1, ~0U, 0);
	child = pipe2(ready, O_CLOEXEC) ? -1 : fork();
	if (child < 0) {
		fail("cannot start the daemon: %s", strerror(errno));
		return EXIT_FAILURE;
	}
	close(ready[child ? 1 : 0]);
	if (child)
		return read(ready[0], &byte, 1) == 1 ? EXIT_SUCCESS : EXIT_FAILURE;
	setsid();
	if (prepare(argv, setup))
		return EXIT_FAILURE;
	write_fully(ready[1], "", 1);
	close(ready[1]);
	return serve();
}

static int refuse_second_daemon(void)
{
	pid_t pid = daemon_find(settings.session_dir);

	if (pid > 0)
		return fail("a daemon is already running as pid %d; end it with \"opcontrol --shutdown\"",
			    (int)pid);
	return pid;
}

int oprofiled_main(int argc, char **argv)
{
	static struct setup setup;
	char *list;
	int option;

	settings_use_default_dir(&settings);
	while ((option = next_option(argc, argv, "e:k:r:x:V::vhz", options)) != -1) {
		if (option == 'v')
			return print_version();
		if (option == 'h')
			return fputs(help, stdout) < 0;
		if (take_option(option))
			return EXIT_USAGE;
	}
	/* OProfile's daemon took the list of -V as a separate word, so allow one such word. */
	if (optind + verbose < argc)
		usage_error("unexpected argument \"%s\"; --help lists the options", argv[optind]);
	if (*settings.kernel_range)
		inform(KERNEL_RANGE_REMARK);
	if (settings_check(&settings))
		return EXIT_USAGE;
	if (require_privilege() || refuse_second_daemon() || fs_mount())
		return EXIT_FAILURE;
	if (!event_list)
		return run_in_background(argv, NULL);

	setup_read(&setup);
	/* Parse a copy: parsing modifies the list, and the command line is yet to be recorded. */
	list = strdupa(event_list);
	if (setup_apply_daemon_events(&setup, list))
		return EXIT_USAGE;
	return run_in_background(argv, &setup);
}
