// SPDX-License-Identifier: GPL-2.0
/* ophelp: lists and checks events. */
#include <inttypes.h>
#include <stdio.h>

#include "tools/device/cmd/commands.h"
#include "tools/device/module/model_events.h"
#include "tools/device/module/setup.h"
#include "tools/device/os/message.h"

enum { OPTION_CPU_TYPES = 0x100, OPTION_CALLGRAPH };

static const struct option options[] = {
	{ "cpu-type", required_argument, NULL, 'c' },
	{ "list-cpu-types", no_argument, NULL, OPTION_CPU_TYPES },
	{ "get-cpu-type", no_argument, NULL, 'r' },
	{ "get-default-event", no_argument, NULL, 'd' },
	{ "check-events", no_argument, NULL, 'e' },
	{ "unit-mask", no_argument, NULL, 'u' },
	{ "extra-mask", no_argument, NULL, 'E' },
	{ "xml", no_argument, NULL, 'X' },
	{ "callgraph", required_argument, NULL, OPTION_CALLGRAPH },
	{ "version", no_argument, NULL, 'v' },
	{ "help", no_argument, NULL, 'h' },
	{ }
};

static const char help[] =
	"Usage: ophelp [OPTION]... [EVENT]...\n"
	"List this CPU's events, or print the code of each EVENT in decimal.\n"
	"\n"
	"  -c, --cpu-type=TYPE       answer for another CPU; needs no module\n"
	"      --list-cpu-types      list the types\n"
	"  -r, --get-cpu-type        print this CPU's type\n"
	"  -d, --get-default-event   print the event that is used when none is chosen\n"
	"  -e, --check-events        check the EVENTs, and print the counter of each\n"
	"  -u, --unit-mask           print the unit mask of each EVENT\n"
	"  -E, --extra-mask          print the extra bits of each EVENT\n"
	"  -v, --version             print the version\n"
	"  -h, --help                print this help\n"
	"\n"
	"Examples:\n"
	"  ophelp --cpu-type=arm/armv7-ca9\n"
	"  ophelp --check-events CPU_CYCLES:150000 INSTRUCTIONS\n";

static int print_events(const struct op_cpu_desc *cpu, unsigned int counters, int mode,
			char **specs, unsigned int count)
{
	struct event event;

	if (mode == 'e' && check_event_count(cpu, count, counters))
		return EXIT_USAGE;
	for (unsigned int i = 0; i < count; i++)
		if (event_parse(cpu, specs[i], &event))
			return EXIT_USAGE;
	for (unsigned int i = 0; i < count; i++) {
		uint64_t value = i;

		event_parse(cpu, specs[i], &event);
		if (mode == 'u')
			value = event.unit_mask;
		else if (mode == 'E')
			value = event.extra;
		else if (mode != 'e')
			value = event.code;
		printf("%" PRIu64 "%c", value, i + 1 < count ? ' ' : '\n');
	}
	return EXIT_SUCCESS;
}

static int answer(const char *cpu_type, int mode, char **specs, unsigned int count)
{
	const struct op_cpu_desc *cpu = cpu_type ? cpu_find(cpu_type) : setup_cpu();

	if (!cpu && cpu_type)
		return EXIT_USAGE;
	if (!cpu) {
		inform("without the module, name the CPU with --cpu-type");
		return EXIT_FAILURE;
	}
	/*
	 * This variable makes libpfm4 describe the CPU that it names instead of this machine's,
	 * so its events can be listed for --cpu-type too.
	 */
	if (getenv("LIBPFM_FORCE_PMU"))
		model_events_enable(cpu);
	if (count)
		return print_events(cpu, !cpu_type && fs_is_mounted() ? fs_slot_count() : cpu->counters,
				    mode, specs, count);
	if (mode == 'r')
		puts(cpu->cpu_type);
	else if (mode == 'd')
		printf("%s:%d:0:1:1\n", cpu_cycles_event(cpu)->name, DEFAULT_EVENT_COUNT);
	else
		print_event_list(cpu);
	return EXIT_SUCCESS;
}

int ophelp_main(int argc, char **argv)
{
	const char *cpu_type = NULL;
	int option, mode = 0;

	while ((option = next_option(argc, argv, "c:rdeuEXvh", options)) != -1) {
		switch (option) {
		case 'v':
			return print_version();
		case 'h':
			return fputs(help, stdout) < 0;
		case OPTION_CPU_TYPES:
			print_cpu_types();
			return EXIT_SUCCESS;
		case OPTION_CALLGRAPH:
			inform("--callgraph has no effect: call graphs do not change the minimum counts");
			break;
		case 'X':
			usage_error("there is no XML form; the plain list has one event on each line");
		case 'c':
			cpu_type = optarg;
			break;
		default:
			if (mode && mode != option)
				usage_error("-%c and -%c exclude each other; give one", mode, option);
			mode = option;
		}
	}
	if (mode && (mode == 'r' || mode == 'd') == (optind < argc))
		usage_error("-%c %s", mode, optind < argc ? "takes no event" : "needs an event");
	return answer(cpu_type, mode, argv + optind, argc - optind);
}
