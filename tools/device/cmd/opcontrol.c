// SPDX-License-Identifier: GPL-2.0
/* opcontrol: sets up, starts and stops profiling, with settings that persist. */
#include <stdio.h>
#include <unistd.h>

#include "tools/device/cmd/actions.h"
#include "tools/device/cmd/commands.h"
#include "tools/device/cmd/doctor.h"
#include "tools/device/cmd/status.h"
#include "tools/device/os/message.h"
#include "tools/device/session/daemon_control.h"
#include "tools/device/session/session.h"
#include "tools/device/session/session_lock.h"
#include "tools/device/session/settings_file.h"

#if defined(__arm__) || defined(__aarch64__)
#define QUICK_EVENT	"CPU_CYCLES:150000"
#else
#define QUICK_EVENT	"CPU_CLK_UNHALTED:60000"
#endif

#define MAX_CHOICES	128

#define QUOTED(word)	#word
#define TEXT_OF(macro)	QUOTED(macro)

static struct {
	int help, version, list_events, doctor, status, json, verbose;
	int init, setup, start_daemon, start, dump, stop, shutdown, reset, deinit;
	const char *save;
	/*
	 * Settings from the command line. They override the stored ones, so they are applied
	 * only after those have been loaded.
	 */
	struct {
		enum setting setting;
		const char *value;
	} choices[MAX_CHOICES];
	unsigned int choice_count;
} request;

enum { OPTION_QUICK = SETTING_END, OPTION_SAVE };

static const struct option options[] = {
	RECORDER_OPTIONS,
	SAMPLING_OPTIONS,
	{ "quick", no_argument, NULL, OPTION_QUICK },
	{ "save", required_argument, NULL, OPTION_SAVE },
	{ "verbose", optional_argument, &request.verbose, 1 },
	{ "help", no_argument, &request.help, 1 },
	{ "version", no_argument, &request.version, 1 },
	{ "list-events", no_argument, &request.list_events, 1 },
	{ "doctor", no_argument, &request.doctor, 1 },
	{ "status", no_argument, &request.status, 1 },
	{ "json", no_argument, &request.json, 1 },
	{ "init", no_argument, &request.init, 1 },
	{ "setup", no_argument, &request.setup, 1 },
	{ "start-daemon", no_argument, &request.start_daemon, 1 },
	{ "start", no_argument, &request.start, 1 },
	{ "dump", no_argument, &request.dump, 1 },
	{ "stop", no_argument, &request.stop, 1 },
	{ "shutdown", no_argument, &request.shutdown, 1 },
	{ "reset", no_argument, &request.reset, 1 },
	{ "deinit", no_argument, &request.deinit, 1 },
	{ }
};

static const char help[] =
	"Usage: opcontrol [SETTING]... [ACTION]...\n"
	"Set up, start and stop profiling of the whole system.\n"
	"\n"
	"Actions:\n"
	"      --init                load the module and mount it\n"
	"      --setup               also make the session directory and set the counters\n"
	"      --quick               --setup --event=" QUICK_EVENT "\n"
	"      --start-daemon        also start oprofiled\n"
	"  -s, --start               also start sampling\n"
	"  -d, --dump                write all samples so far to the disk\n"
	"      --stop                stop sampling, and dump\n"
	"  -h, --shutdown            also end oprofiled; the samples stay\n"
	"      --deinit              also unmount and unload the module\n"
	"      --save=NAME           keep the recording as samples/NAME, and begin anew\n"
	"      --reset               delete the recording, and begin anew\n"
	"  -t, --status [--json]     show the state and the totals of all CPUs\n"
	"  -l, --list-events         list this CPU's events\n"
	"      --doctor              say what this machine can do, and how to cure each lack\n"
	"  -V, --verbose             show the status afterwards, and log each dump\n"
	"      --version, --help\n"
	"\n"
	"Settings, which are remembered:\n"
	"      --session-dir=DIR     record under DIR (" DEFAULT_SESSION_DIR ")\n"
	"  -g                        record call graphs, as --callgraph=127\n"
	SAMPLING_HELP
	RECORDER_HELP
	"  -c, -i, -p, -v, -r        --callgraph, --image, --separate, --vmlinux and\n"
	"                            --kernel-range\n"
	"\n"
	"Examples:\n"
	"  opcontrol --start; ./program; opcontrol --shutdown\n"
	"  opcontrol --event=INSTRUCTIONS:200000 --callgraph=16 --start\n"
	"  opcontrol --save=before\n";

static void choose(enum setting setting, const char *value)
{
	if (request.choice_count == MAX_CHOICES)
		usage_error("more than %d settings were given", MAX_CHOICES);
	request.choices[request.choice_count].setting = setting;
	request.choices[request.choice_count++].value = value;
}

/* Android's opcontrol and OProfile's give -t and -v different meanings. We follow Android. */
static void take_option(int option)
{
	static const struct {
		int *flag;
		int letter, setting;
	} letters[] = {
		{ &request.start, 's', 0 }, { &request.dump, 'd', 0 },
		{ &request.shutdown, 'h', 0 }, { &request.status, 't', 0 },
		{ &request.list_events, 'l', 0 }, { &request.verbose, 'V', 0 },
		{ NULL, 'c', SET_CALLGRAPH }, { NULL, 'e', SET_EVENT },
		{ NULL, 'i', SET_IMAGE }, { NULL, 'p', SET_SEPARATE },
		{ NULL, 'v', SET_VMLINUX }, { NULL, 'r', SET_KERNEL_RANGE },
		{ NULL, 'F', SET_FREQUENCY }, { NULL, 'z', SET_COMPRESS },
		{ }
	};

	for (unsigned int i = 0; letters[i].letter; i++) {
		if (letters[i].letter == option && letters[i].flag)
			*letters[i].flag = 1;
		else if (letters[i].letter == option)
			choose(letters[i].setting, option == 'z' ? NULL : optarg);
	}
	if (is_setting(option))
		choose(option, optarg);
	else if (option == 'g')
		choose(SET_CALLGRAPH, TEXT_OF(DEFAULT_DEPTH));
	else if (option == OPTION_QUICK)
		choose(SET_EVENT, QUICK_EVENT);
	else if (option == OPTION_SAVE)
		request.save = optarg;
}

static bool is_chosen(enum setting setting)
{
	for (unsigned int i = 0; i < request.choice_count; i++)
		if (request.choices[i].setting == setting)
			return true;
	return false;
}

static bool ends_sampling(void)
{
	return request.stop || request.shutdown || request.deinit;
}

/*
 * Any setting implies --setup. The exception is --session-dir together with an action such as
 * --stop, where it only selects the session directory to act on.
 */
static bool sets_up(void)
{
	bool on_existing = ends_sampling() || request.dump || request.reset || request.save ||
			   request.status;

	for (unsigned int i = 0; i < request.choice_count; i++)
		if (request.choices[i].setting != SET_SESSION_DIR || !on_existing)
			return true;
	return request.setup || request.start_daemon || request.start;
}

static bool changes_anything(void)
{
	return sets_up() || ends_sampling() || request.init || request.dump || request.reset ||
	       request.save;
}

static void parse(int argc, char **argv)
{
	int option;

	/*
	 * OProfile's opcontrol takes -? for help. getopt() also returns '?' for a bad option,
	 * so look for it here.
	 */
	if (argc == 2 && !strcmp(argv[1], "-?"))
		request.help = 1;
	while (!request.help &&
	       (option = next_option(argc, argv, "c:e:F:gi:p:v:r:sdhtlVz", options)) != -1)
		take_option(option);
	if (request.help || request.version)
		return;
	request.status |= request.json;
	if (optind < argc)
		usage_error("unexpected argument \"%s\"; to profile one command, use operf",
			    argv[optind]);
	if (!changes_anything() && !request.status && !request.list_events && !request.doctor)
		usage_error("no action was given; --help lists them");
	if ((request.start || request.start_daemon) && ends_sampling())
		usage_error("one call cannot both start and stop; use two");
	if (request.save && !is_recording_name(request.save))
		usage_error("\"%s\" cannot name a saved recording; give a plain name such as \"before\", of at most %d bytes",
			    request.save, NAME_MAX);
	if (is_chosen(SET_TIMER) && is_chosen(SET_EVENT))
		usage_error("--timer samples without an event; give either it or --event");
}

/*
 * A running daemon keeps the options that it was started with. Refuse a change of session
 * directory, and warn about other changes.
 */
static int check_against_daemon(const struct settings *stored, const struct settings *wanted)
{
	pid_t daemon;

	if (request.shutdown || request.deinit || access(stored->session_dir, F_OK))
		return 0;
	daemon = daemon_find(stored->session_dir);
	if (daemon <= 0)
		return 0;
	if (strcmp(stored->session_dir, wanted->session_dir) != 0)
		return fail("a daemon is already running in %s; end it with \"opcontrol --shutdown\" before changing the session directory",
			    stored->session_dir);
	if (strcmp(stored->images, wanted->images) != 0 ||
	    strcmp(stored->vmlinux, wanted->vmlinux) != 0 ||
	    strcmp(stored->separate, wanted->separate) != 0 ||
	    stored->compress != wanted->compress || stored->keep != wanted->keep ||
	    stored->max_size != wanted->max_size || stored->aggregate != wanted->aggregate)
		warn_user("the running daemon keeps its old options; the new ones apply after \"opcontrol --shutdown\"");
	return 0;
}

/*
 * Store the settings before starting, so that sampling never runs with settings that could not
 * be stored. If the start fails, store the old ones again.
 */
static int set_up(const struct settings *stored, const struct settings *wanted,
		  const struct setup *setup)
{
	struct session session;

	if (session_create(&session, wanted->session_dir))
		return -1;
	session_close(&session);
	if (request.choice_count && settings_save(wanted, settings_path()))
		return -1;
	if (!action_start(wanted, setup, request.start || request.start_daemon, request.start,
			  request.verbose))
		return 0;
	if (request.choice_count)
		settings_save(stored, settings_path());
	return -1;
}

/* Actions run in this order, whatever their order on the command line. */
static int act(const struct settings *stored, const struct settings *wanted,
	       const struct setup *setup)
{
	const char *dir = wanted->session_dir;
	bool ends_daemon = request.shutdown || request.deinit;
	int result = 0;

	/* A window that is kept in memory would end with its daemon. */
	if (request.save && ends_daemon && daemon_request(dir, SESSION_SAVE_REQUEST))
		return -1;
	if (ends_sampling())
		result = ends_daemon ? action_shutdown(dir) : action_stop(dir);
	/*
	 * A stop also fails if the daemon had an error earlier, such as a full disk. If nothing
	 * runs any more, go on, so that --reset and --deinit can still clean up.
	 */
	if (result && (fs_is_sampling() || daemon_find(dir)))
		return -1;
	if (!ends_sampling() && request.dump && action_dump(dir))
		return -1;
	if ((request.save && action_save(dir, request.save)) ||
	    (request.reset && action_reset(dir)) ||
	    (request.init && fs_mount()) ||
	    (sets_up() && set_up(stored, wanted, setup)) ||
	    (request.deinit && (fs_unmount() || fs_unload())))
		return -1;
	if ((request.status || request.verbose) && print_status(dir, request.json))
		return -1;
	return result;
}

static int run(void)
{
	static struct settings stored, wanted;
	static struct setup setup;

	settings_use_default_dir(&stored);
	if (changes_anything() && require_privilege())
		return EXIT_FAILURE;
	/* Any user may ask for the status, but only root may be able to read the settings file. */
	if ((changes_anything() || !access(settings_path(), R_OK)) &&
	    settings_load(&stored, settings_path()))
		return EXIT_FAILURE;
	wanted = stored;
	for (unsigned int i = 0; i < request.choice_count; i++)
		if (settings_set(&wanted, request.choices[i].setting, request.choices[i].value))
			return EXIT_USAGE;
	if (is_chosen(SET_KERNEL_RANGE))
		inform(KERNEL_RANGE_REMARK);
	if (sets_up()) {
		if (check_against_daemon(&stored, &wanted) || fs_mount())
			return EXIT_FAILURE;
		setup_read(&setup);
		if (settings_check(&wanted) || setup_apply_settings(&setup, &wanted))
			return EXIT_USAGE;
	}
	return act(&stored, &wanted, &setup) ? EXIT_FAILURE : EXIT_SUCCESS;
}

int opcontrol_main(int argc, char **argv)
{
	parse(argc, argv);
	if (request.help)
		return fputs(help, stdout) < 0;
	if (request.version)
		return print_version();
	if (request.doctor && doctor())
		return EXIT_FAILURE;
	if (request.list_events) {
		const struct op_cpu_desc *cpu = setup_cpu();

		if (!cpu)
			return EXIT_FAILURE;
		print_event_list(cpu);
	}
	return changes_anything() || request.status ? run() : EXIT_SUCCESS;
}
