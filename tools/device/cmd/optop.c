// SPDX-License-Identifier: GPL-2.0
/* optop: shows the hottest functions on the board itself, live or from a recording. */
#include <stdio.h>
#include <sys/param.h>
#include <unistd.h>

#include "tools/device/cmd/commands.h"
#include "tools/device/cmd/subject.h"
#include "tools/device/os/clock.h"
#include "tools/device/os/message.h"
#include "tools/device/os/signals.h"
#include "tools/device/os/terminal.h"
#include "tools/device/os/text.h"
#include "tools/device/session/session.h"
#include "tools/device/top/hot_file.h"
#include "tools/device/top/hot_screen.h"
#include "tools/device/top/hot_table.h"
#include "tools/device/top/hot_watch.h"

#define MIN_DELAY_MS	100
#define MAX_DELAY_SECONDS 86400

enum { OPTION_ROWS = SETTING_END };

static const struct option options[] = {
	{ "event", required_argument, NULL, 'e' },
	{ "frequency", required_argument, NULL, 'F' },
	{ "pid", required_argument, NULL, 'p' },
	{ "callgraph", no_argument, NULL, 'g' },
	{ "delay", required_argument, NULL, 'd' },
	{ "iterations", required_argument, NULL, 'n' },
	{ "batch", no_argument, NULL, 'b' },
	{ "rows", required_argument, NULL, OPTION_ROWS },
	{ "input", required_argument, NULL, 'i' },
	{ "session-dir", required_argument, NULL, SET_SESSION_DIR },
	{ "backend", required_argument, NULL, SET_BACKEND },
	{ "version", no_argument, NULL, 'v' },
	{ "help", no_argument, NULL, 'h' },
	{ }
};

static const char help[] =
	"Usage: optop [OPTION]...\n"
	"Show the hottest functions: live, or once for a recording.\n"
	"\n"
	"  -e, --event=EVENT         the event to sample, or to show from a recording\n"
	"  -F, --frequency=HZ        samples a second on each busy CPU; 1000 without -e\n"
	"  -p, --pid=PID             show only PID and, live, the children that it starts\n"
	"  -g, --callgraph           also find each function's callers\n"
	"  -d, --delay=SECONDS       the time that each table covers (2)\n"
	"  -n, --iterations=TIMES    end after this many tables\n"
	"  -b, --batch               print plain tables, as when there is no terminal\n"
	"      --rows=N              the most rows in a plain table (20); 0 for all\n"
	"  -i, --input=FILE          show this recording\n"
	"      --session-dir=DIR     show the current recording in DIR\n"
	"      --backend=NAME        auto, native, perf, poll or timer\n"
	"      --version, --help\n"
	"\n"
	"Keys: Up and Down select a row, c shows its callers, p its process,\n"
	"s changes the order, and q quits.\n"
	"\n"
	"Example:\n"
	"  optop -g --pid 1234\n";

static struct settings settings;
static struct subject subject;
static struct hot_collector collector;
static struct hot_list shown;
static const char *input;
static char *pid_text;
static uint64_t delay_ms = 2000, tables_left = UINT64_MAX, rows = 20;
static bool is_batch;

static int take_delay(const char *value)
{
	char copy[SETTING_WORD_MAX], digits[] = "000", *fraction = copy;
	uint64_t seconds = 0, thousandths;
	const char *whole;

	copy_text(copy, sizeof(copy), value);
	whole = next_field(&fraction, ".");
	for (size_t i = 0; fraction && fraction[i] && digits[i]; i++)
		digits[i] = fraction[i];
	if ((!*whole || parse_number(whole, 10, MAX_DELAY_SECONDS, &seconds)) &&
	    parse_number(digits, 10, 999, &thousandths)) {
		delay_ms = seconds * 1000 + thousandths;
		if (delay_ms >= MIN_DELAY_MS)
			return 0;
	}
	return fail("--delay takes seconds from 0.1 to %d, not \"%s\"", MAX_DELAY_SECONDS, value);
}

static int take_number(uint64_t *to, const char *option, unsigned int least)
{
	if (parse_number(trim(optarg), 10, INT32_MAX, to) && *to >= least)
		return 0;
	return fail("--%s takes a number from %u up, not \"%s\"", option, least, optarg);
}

static int take_option(int option)
{
	switch (option) {
	case 'p':
		pid_text = optarg;
		return 0;
	case 'g':
		collector.wants_callers = true;
		settings.callgraph = DEFAULT_DEPTH;
		return 0;
	case 'd':
		return take_delay(optarg);
	case 'n':
		return take_number(&tables_left, "iterations", 1);
	case OPTION_ROWS:
		return take_number(&rows, "rows", 0);
	case 'b':
		is_batch = true;
		return 0;
	case 'i':
		input = optarg;
		return 0;
	default:
		return settings_set(&settings, option == 'e' ? SET_EVENT : option == 'F' ? SET_FREQUENCY : option,
				    optarg);
	}
}

static int show_recording(void)
{
	struct hot_facts *facts = &collector.facts;
	char path[PATH_MAX + 32], notice[HOT_LINE_MAX];
	uint64_t pid = HOT_ALL_PIDS;

	if (pid_text && !parse_number(trim(pid_text), 10, INT32_MAX, &pid))
		usage_error("--pid takes a process id, not \"%s\"", pid_text);
	snprintf(path, sizeof(path), "%s/" SESSION_SAMPLES "/" SESSION_CURRENT "/" OP_RECORDING_FILE,
		 settings.session_dir);
	copy_text(facts->event, sizeof(facts->event), settings.events[0]);
	if (hot_read_file(&collector, input ?: path))
		return -1;
	if (*facts->other_events) {
		snprintf(notice, sizeof(notice), "-e shows another event:%s.", facts->other_events);
		hot_notice(facts, notice);
	}
	if (collector.wants_callers && !facts->has_callers)
		hot_notice(facts, "The recording has no callers; record with -g.");
	return hot_print_table(&collector, &collector.list, pid, rows);
}

/* Shows what has been sampled since @began, and starts a new list. */
static int show_interval(uint64_t began)
{
	if (hot_watch_catch_up())
		return -1;
	hot_list_clear(&shown);
	shown = collector.list;
	shown.first_time = began;
	shown.last_time = now_ns();
	memset(&collector.list, 0, sizeof(collector.list));
	tables_left--;
	if (!is_batch)
		return hot_screen_update(&collector.facts, &shown, 0);
	return hot_print_table(&collector, &shown, HOT_ALL_PIDS, rows) ?: tables_left && putchar('\n') < 0;
}

static int watch(void)
{
	uint64_t began = now_ns();

	if (!is_batch && (terminal_take() || hot_screen_update(&collector.facts, &shown, 0)))
		return -1;
	while (tables_left && !subject_is_over(&subject)) {
		uint64_t now = now_ns(), due = began + delay_ms * NS_PER_MS;
		int has_key, key;

		if (now >= due) {
			if (show_interval(began))
				return -1;
			began = shown.last_time;
			continue;
		}
		has_key = hot_watch_wait(is_batch ? -1 : STDIN_FILENO,
					 subject_wait_ms(&subject, (int)howmany(due - now, NS_PER_MS)));
		if (has_key < 0)
			return -1;
		key = has_key ? terminal_read_key() : 0;
		if (key == 'q' || key == KEY_HANGUP)
			return 0;
		if ((terminal_needs_drawing() || key) && hot_screen_update(&collector.facts, &shown, key))
			return -1;
	}
	return tables_left && is_batch ? show_interval(began) : 0;
}

/* The module's settings are restored afterwards, so that this run does not affect the next. */
static int show_live(void)
{
	static struct setup before, setup;
	int result;

	if (pid_text && subject_take_pid(&subject, pid_text))
		return EXIT_USAGE;
	if (fs_mount_unused())
		return EXIT_FAILURE;
	is_batch |= !isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO);
	if (!settings.frequency && !settings.event_count)
		settings.frequency = OP_DEFAULT_FREQUENCY;
	setup_read(&before);
	setup = before;
	if (setup_apply_settings(&setup, &settings))
		return EXIT_USAGE;
	/* A whole screen goes out in one write. */
	setvbuf(stdout, NULL, _IOFBF, BUFSIZ);
	result = signals_catch(false) ?: hot_watch_start(&collector, &settings, &setup, subject.watched_pid) ?:
		 watch();
	terminal_restore();
	hot_watch_stop();
	if (!fs_is_sampling())
		setup_write(&before);
	return result ? EXIT_FAILURE : EXIT_SUCCESS;
}

int optop_main(int argc, char **argv)
{
	int option;

	while ((option = next_option(argc, argv, "e:F:p:gd:n:bi:vh", options)) != -1) {
		if (option == 'v')
			return print_version();
		if (option == 'h')
			return fputs(help, stdout) < 0;
		if (take_option(option))
			return EXIT_USAGE;
	}
	if (optind < argc)
		usage_error("unexpected argument \"%s\"; name a recording with --input", argv[optind]);
	if (settings.event_count > 1)
		usage_error("optop shows one event at a time");
	if (input && *settings.session_dir)
		usage_error("--input and --session-dir exclude each other; give one");
	if (!input && !*settings.session_dir)
		return show_live();
	return show_recording() ? EXIT_FAILURE : EXIT_SUCCESS;
}
