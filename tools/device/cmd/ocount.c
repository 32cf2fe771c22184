// SPDX-License-Identifier: GPL-2.0
/* ocount: prints the exact number of events in a command, a process or the whole system. */
#include <errno.h>
#include <strings.h>
#include <sys/param.h>
#include <unistd.h>

#include "tools/device/cmd/commands.h"
#include "tools/device/cmd/count_report.h"
#include "tools/device/cmd/subject.h"
#include "tools/device/module/setup.h"
#include "tools/device/os/clock.h"
#include "tools/device/os/message.h"
#include "tools/device/os/signals.h"
#include "tools/device/os/text.h"

#define MIN_INTERVAL_MS	10
#define MAX_INTERVAL_MS	86400000
#define MAX_UNIT_MASK	0xff

static const struct option options[] = {
	{ "event", required_argument, NULL, 'e' },
	{ "events", required_argument, NULL, 'e' },
	{ "system-wide", no_argument, NULL, 's' },
	{ "pid", required_argument, NULL, 'p' },
	{ "separate-cpu", no_argument, NULL, 'c' },
	{ "interval", required_argument, NULL, 'i' },
	{ "format", required_argument, NULL, 'f' },
	{ "output", required_argument, NULL, 'o' },
	{ "backend", required_argument, NULL, SET_BACKEND },
	{ "version", no_argument, NULL, 'v' },
	{ "help", no_argument, NULL, 'h' },
	{ }
};

static const char help[] =
	"Usage: ocount [OPTION]... [--system-wide | --pid PID] [COMMAND [ARGUMENT]...]\n"
	"Count events in a command and its children, a process, or the whole system.\n"
	"\n"
	"  -e, --event=EVENT         NAME[:unitmask[:kernel[:user]]], NAME:u or NAME:k;\n"
	"                            repeatable; cycles and instructions by default\n"
	"  -s, -a, --system-wide     count in every process\n"
	"  -p, --pid=PID             count in PID and the children that it starts\n"
	"  -c, --separate-cpu        print each CPU's counts\n"
	"  -i, --interval=MS         print the counts of each interval\n"
	"      --format=FORMAT       text or csv\n"
	"  -o, --output=FILE         print to FILE, not standard error; - is standard output\n"
	"      --backend=NAME        auto, native, perf, poll or timer\n"
	"      --version, --help\n"
	"\n"
	"Example:\n"
	"  ocount -e BRANCHES,BRANCH_MISSES gzip -k big.log\n";

static struct settings settings;
static struct subject subject;
static struct count_report report;
static const char *output_name;
static uint64_t interval_ms, start_time;
static bool for_each_cpu;

/* Each CPU's totals at the last reading and at this one, for all events. */
static struct cpu_totals {
	uint64_t before[OP_MAX_SLOTS], now[OP_MAX_SLOTS];
	bool is_listed;
} *cpus;
static size_t cpu_count;

static int take_option(int option)
{
	switch (option) {
	case 'a':
	case 's':
		subject.is_system_wide = true;
		return 0;
	case 'p':
		return subject_take_pid(&subject, optarg);
	case 'c':
		for_each_cpu = true;
		return 0;
	case 'i':
		if (parse_number(trim(optarg), 10, MAX_INTERVAL_MS, &interval_ms) &&
		    interval_ms >= MIN_INTERVAL_MS)
			return 0;
		return fail("--interval takes milliseconds from %d to %d, not \"%s\"", MIN_INTERVAL_MS,
			    MAX_INTERVAL_MS, optarg);
	case 'f':
		report.is_csv = !strcasecmp(optarg, "csv");
		return report.is_csv || !strcasecmp(optarg, "text") ? 0 :
		       fail("--format takes text or csv, not \"%s\"", optarg);
	case 'o':
		output_name = optarg;
		return 0;
	default:
		return settings_set(&settings, option == 'e' ? SET_EVENT : option, optarg);
	}
}

/*
 * Rewrites an event into the form that operf takes, with an empty count. OProfile's ocount has no
 * field for a count, but an event copied from an operf command has. It shows by having five
 * fields, or a number that is too large for a unit mask.
 */
static void leave_count_empty(char spec[EVENT_SPEC_MAX])
{
	char copy[EVENT_SPEC_MAX], *rest = copy;
	const char *name, *fields;
	unsigned int colons = 0;

	copy_text(copy, sizeof(copy), spec);
	name = next_field(&rest, ":");
	if (!rest)
		return;
	for (const char *at = spec; *at; at++)
		colons += *at == ':';
	if (colons > 3 || strtoull(rest, NULL, 0) > MAX_UNIT_MASK)
		next_field(&rest, ":");
	fields = !rest ? "" : !strcmp(rest, "u") ? ":0:1" : !strcmp(rest, "k") ? ":1:0" : rest;
	/* A tracepoint keeps its form, so that it is refused as one. */
	if (*fields <= ':')
		snprintf(spec, EVENT_SPEC_MAX, "%s::%s", name, fields);
}

static int choose_events(struct setup *setup)
{
	bool has_counters;

	report.cpu = setup_cpu();
	if (!report.cpu)
		return -1;
	has_counters = cpu_has_counters(report.cpu) &&
		       strcmp(*settings.backend ? settings.backend : setup->backend, "timer") != 0;
	if (!settings.event_count)
		settings_set(&settings, SET_EVENT, has_counters ? "CPU_CYCLES,INSTRUCTIONS" : "CPU_CYCLES");
	for (unsigned int i = 0; i < settings.event_count; i++)
		leave_count_empty(settings.events[i]);
	if (setup_apply_settings(setup, &settings))
		return -1;
	for (unsigned int i = 0; i < settings.event_count; i++)
		setup->slots[i].counts_only = 1;
	report.events = setup->slots;
	report.event_count = settings.event_count;
	return 0;
}

static int take_total(unsigned int slot, unsigned int cpu, uint64_t total)
{
	if (cpu >= cpu_count) {
		struct cpu_totals *grown = realloc(cpus, (cpu + 1) * sizeof(*cpus));

		if (!grown)
			return fail("out of memory");
		memset(grown + cpu_count, 0, (cpu + 1 - cpu_count) * sizeof(*cpus));
		cpus = grown;
		cpu_count = cpu + 1;
	}
	cpus[cpu].now[slot] = total;
	cpus[cpu].is_listed = true;
	return 0;
}

/* Prints what has been counted since the last call. */
static int print_reading(uint64_t time)
{
	uint64_t counts[OP_MAX_SLOTS] = { };
	bool is_first = !cpus;

	for (unsigned int slot = 0; slot < report.event_count; slot++)
		if (fs_read_totals(slot, take_total))
			return -1;
	report.elapsed = time - start_time;
	print_count_heading(&report, is_first);
	for (size_t cpu = 0; cpu < cpu_count; cpu++) {
		for (unsigned int slot = 0; slot < report.event_count; slot++) {
			counts[slot] = (for_each_cpu ? 0 : counts[slot]) +
				       cpus[cpu].now[slot] - cpus[cpu].before[slot];
			cpus[cpu].before[slot] = cpus[cpu].now[slot];
		}
		if (for_each_cpu && cpus[cpu].is_listed)
			print_counts(&report, (int)cpu, counts);
	}
	if (!for_each_cpu)
		print_counts(&report, ALL_CPUS, counts);
	if (fflush(report.out) || ferror(report.out))
		return fail("cannot write the counts: %s", strerror(errno));
	return 0;
}

static int count_until_over(void)
{
	uint64_t interval = interval_ms * NS_PER_MS, due = start_time + interval, now;

	if (!subject.child.pid)
		inform("counting; press Ctrl-C to finish");
	while (!subject_is_over(&subject)) {
		now = now_ns();
		if (!interval || now < due) {
			signals_wait(subject_wait_ms(&subject, interval ? (int)howmany(due - now, NS_PER_MS) :
									  MAX_INTERVAL_MS));
			continue;
		}
		if (print_reading(now))
			return -1;
		due = now + interval - (now - due) % interval;
	}
	now = now_ns();
	if (!fs_is_sampling())
		return fail("something else stopped the counters, so the counts would be too low");
	return fs_stop() ?: print_reading(now);
}

static int count(struct setup *setup)
{
	char backend[FS_WORD_MAX];
	struct fs_state state;
	int result;

	setup->count_pid = subject_pid(&subject);
	if (setup_write(setup) || fs_start())
		return -1;
	if (!strcmp(fs_read("active_backend", backend, sizeof(backend)), "timer"))
		for (unsigned int i = 0; i < report.event_count; i++)
			copy_text(setup->slots[i].name, EVENT_NAME_MAX, OP_TIMER_EVENT_NAME);
	start_time = now_ns();
	result = subject.child.pid && child_release(&subject.child) ? -1 : count_until_over();
	fs_stop();
	fs_read_state(&state);
	for (unsigned int i = 0; i < state.sentence_count; i++)
		if (!state.is_reason[i])
			warn_user("%s", state.sentences[i]);
	return result;
}

static int open_output(void)
{
	report.out = !output_name ? stderr : !strcmp(output_name, "-") ? stdout : fopen(output_name, "we");
	return report.out ? 0 : fail("cannot create %s: %s", output_name, strerror(errno));
}

int ocount_main(int argc, char **argv)
{
	static struct setup before, setup;
	int option, result;

	while ((option = next_option(argc, argv, "+ae:i:o:p:scvh", options)) != -1) {
		if (option == 'v')
			return print_version();
		if (option == 'h')
			return fputs(help, stdout) < 0;
		if (take_option(option))
			return EXIT_USAGE;
	}
	if (subject_check(&subject, optind < argc, "count"))
		return EXIT_USAGE;
	if (fs_mount_unused())
		return EXIT_FAILURE;
	setup_read(&before);
	setup = before;
	if (choose_events(&setup))
		return EXIT_USAGE;
	if (optind < argc && child_spawn(&subject.child, argv + optind, false))
		return EXIT_FAILURE;
	/* Nothing is read from the buffer. Its closing frees the counters even if we are killed. */
	if (signals_catch(false) || fs_open_buffer() < 0 || open_output())
		return EXIT_FAILURE;
	result = count(&setup);
	setup_write(&before);
	/* A command that was never released exits when we do. */
	if (!start_time)
		return EXIT_FAILURE;
	return subject_finish(&subject) ?: !!result;
}
