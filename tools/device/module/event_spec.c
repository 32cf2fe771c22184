// SPDX-License-Identifier: GPL-2.0
/* Parses event specifications and lists events, for one CPU type. */
#include <ctype.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>

#include "tools/device/module/event_spec.h"
#include "tools/device/module/model_events.h"
#include "tools/device/os/files.h"
#include "tools/device/os/message.h"
#include "tools/device/os/text.h"

#define MAX_CODE	0xffff
#define MAX_UNIT_MASK	0xff
#define PERF_MODIFIERS	"ukhpPGHSDIWeb"

static unsigned int minimum_count(const struct op_cpu_desc *cpu, const struct op_event_desc *event)
{
	if (!cpu_has_counters(cpu))
		return OP_MIN_TIMER_PERIOD;
	return event->kind == OP_KIND_CYCLES ? OP_MIN_CYCLES_PERIOD : OP_MIN_EVENT_PERIOD;
}

static void split_raw_code(uint64_t raw, struct event *event)
{
	event->code = (raw & 0xff) | (raw >> 32 << 8);
	event->unit_mask = raw >> 8 & MAX_UNIT_MASK;
	event->extra = raw & X86_EXTRA_BITS;
}

static void print_model_events(const struct op_cpu_desc *cpu)
{
	const char *heading = "\nModel-specific events, from libpfm4\n\n";
	struct model_events list;
	struct model_event model;
	struct event event;

	for (model_events_open(&list, cpu, NULL); model_events_next(&list, &model);) {
		if (cpu_event_named(cpu, model.name))
			continue;
		split_raw_code(model.raw, &event);
		printf("%s%-48s 0x%02" PRIx64 "  0x%02" PRIx64 "  %s\n", heading, model.name,
		       event.code, event.unit_mask, model.text);
		heading = "";
	}
	model_events_close(&list);
}

void print_event_list(const struct op_cpu_desc *cpu)
{
	const struct op_event_desc *event;

	printf("Events of CPU type %s (%s)\n\n", cpu->cpu_type, cpu->title);
	printf("%-30s %-5s %-5s %7s  %s\n", "name", "code", "mask", "minimum", "counts");
	for (unsigned int i = 0; (event = cpu_event_at(cpu, i)); i++)
		printf("%-30s 0x%02x  0x%02x  %7u  %s\n", event->name, event->code,
		       event->unit_mask, minimum_count(cpu, event), event->text);
	print_model_events(cpu);
	if (!cpu->complete)
		puts("\nGive any other event of the CPU's manual as rNNNN, in hexadecimal.");
}

struct nearest {
	unsigned int distance;
	char name[EVENT_NAME_MAX];
};

static void consider(struct nearest *nearest, const char *given, const char *candidate)
{
	unsigned int distance = edit_distance(given, candidate);

	/* Prefer a name that contains the given text: "cycles" should suggest CPU_CYCLES. */
	if (strcasestr(candidate, given))
		distance /= 2;
	if (distance < nearest->distance) {
		nearest->distance = distance;
		copy_text(nearest->name, sizeof(nearest->name), candidate);
	}
}

static int fail_unknown(const struct op_cpu_desc *cpu, const char *name)
{
	struct nearest nearest = { .distance = UINT_MAX };
	const struct op_event_desc *event;
	struct model_events list;
	struct model_event model;

	for (unsigned int i = 0; (event = cpu_event_at(cpu, i)); i++)
		consider(&nearest, name, event->name);
	for (model_events_open(&list, cpu, NULL); model_events_next(&list, &model);)
		consider(&nearest, name, model.name);
	model_events_close(&list);
	if (!cpu_has_counters(cpu))
		return fail("unknown event \"%s\" on a machine without counters, where only time can be sampled; did you mean %s?",
			    name, nearest.name);
	return fail("unknown event \"%s\" on %s (ophelp lists its events); did you mean %s?",
		    name, cpu->title, nearest.name);
}

static bool is_in_tracefs(const char *name)
{
	DIR *systems = list_dir(AT_FDCWD, "/sys/kernel/tracing/events");
	char path[NAME_MAX + EVENT_SPEC_MAX + sizeof("//id")];
	const struct dirent *system;
	bool found = false;

	if (!systems)
		return false;
	while (!found && (system = readdir(systems))) {
		snprintf(path, sizeof(path), "%s/%s/id", system->d_name, name);
		found = name_exists(dirfd(systems), path);
	}
	closedir(systems);
	return found;
}

/*
 * perf writes a tracepoint as "system:name" in lower case, where an event of ours has a number
 * after the colon. perf's modifiers, as in "cycles:u", stand there too.
 */
static bool is_tracepoint(const char *name, const char *rest)
{
	if (rest && islower((unsigned char)*name) && (islower((unsigned char)*rest) || *rest == '*'))
		return rest[strspn(rest, PERF_MODIFIERS)];
	return is_in_tracefs(name);
}

/* On x86, a raw code has perf's layout, which includes the unit mask and the extra bits. */
static int take_raw_code(const struct op_cpu_desc *cpu, uint64_t raw, struct event *event)
{
	snprintf(event->name, sizeof(event->name), "r%" PRIx64, raw);
	if (raw & ~(cpu_is_x86(cpu) ? X86_RAW_BITS : 0xff))
		return fail("the raw event %s has bits that %s does not take; look the code up in the CPU's manual",
			    event->name, cpu->title);
	split_raw_code(raw, event);
	if (cpu->complete && !op_event_by_code(cpu, event->code, event->unit_mask))
		return fail("CPU type %s has no event %s; ophelp lists its events", cpu->cpu_type,
			    event->name);
	return 0;
}

static int take_model_event(const struct op_cpu_desc *cpu, const char *name, const char *rest,
			    struct event *event)
{
	struct model_events list;
	struct model_event model;
	bool found;

	model_events_open(&list, cpu, name);
	found = model_events_next(&list, &model);
	model_events_close(&list);
	if (!found && is_tracepoint(name, rest))
		return fail("\"%s%s%s\" names a tracepoint, and we do not sample those; trace it with tracefs or perf, or choose an event that ophelp lists",
			    name, rest ? ":" : "", rest ? rest : "");
	if (!found)
		return fail_unknown(cpu, name);
	if (!model.is_usable)
		return fail("%s cannot be sampled: %s", name, model.text);
	if (!copy_text(event->name, sizeof(event->name), name))
		return fail("the name %.20s... is longer than %d bytes; give the raw code r%" PRIx64,
			    name, EVENT_NAME_MAX - 1, model.raw);
	event->is_model_specific = true;
	split_raw_code(model.raw, event);
	return 0;
}

/*
 * Takes the name from @rest, and fills @event with its code and the default settings. @description
 * becomes NULL for a raw or model-specific event, which the tables do not list.
 */
static int take_name(const struct op_cpu_desc *cpu, char **rest, struct event *event,
		     const struct op_event_desc **description)
{
	const char *name = next_field(rest, ":");
	const struct op_event_desc *known = cpu_event_named(cpu, name);
	uint64_t raw;

	*event = (struct event){ .kernel = 1, .user = 1 };
	*description = known;
	if (known) {
		copy_text(event->name, sizeof(event->name), known->name);
		event->code = known->code;
		event->unit_mask = known->unit_mask;
		return 0;
	}
	if (tolower((unsigned char)*name) == 'r' && parse_number(name + 1, 16, UINT64_MAX, &raw))
		return take_raw_code(cpu, raw, event);
	return take_model_event(cpu, name, *rest, event);
}

/* Parses the next field. If it is empty or absent, @value keeps its default. */
static int take_number(char **rest, const struct event *event, const char *what,
		       uint64_t min, uint64_t max, uint64_t *value)
{
	const char *field = next_field(rest, ":");

	if (!field || !*field || (parse_number(field, 0, max, value) && *value >= min))
		return 0;
	return fail("the %s of %s must be a number from %" PRIu64 " to %" PRIu64 ", not \"%s\"",
		    what, event->name, min, max, field);
}

static int take_settings(char *rest, const struct op_event_desc *known, struct event *event)
{
	uint64_t usual_mask = event->unit_mask;

	event->count = 0;
	if (take_number(&rest, event, "count", 1, OP_MAX_PERIOD, &event->count) ||
	    take_number(&rest, event, "unit mask", 0, MAX_UNIT_MASK, &event->unit_mask) ||
	    take_number(&rest, event, "kernel flag", 0, 1, &event->kernel) ||
	    take_number(&rest, event, "user flag", 0, 1, &event->user))
		return -1;
	event->vary = !event->count;
	event->count = event->count ?: DEFAULT_EVENT_COUNT;
	if (rest)
		return fail("too many fields for %s; write NAME:count:unitmask:kernel:user",
			    event->name);
	if (!event->kernel && !event->user)
		return fail("%s would count in neither kernel nor user mode; set one flag to 1",
			    event->name);
	/* A mask of 0 means the event's own: users write 0 just to reach the fields after it. */
	if (!event->unit_mask)
		event->unit_mask = usual_mask;
	if (event->unit_mask == usual_mask)
		return 0;
	if (event->is_model_specific || (known && event->unit_mask & ~known->mask_bits))
		return fail("%s has no unit mask 0x%02" PRIx64 "; leave the mask out, or give a raw code",
			    event->name, event->unit_mask);
	return 0;
}

static int copy_spec(char copy[EVENT_SPEC_MAX], const char *spec)
{
	if (!copy_text(copy, EVENT_SPEC_MAX, spec))
		return fail("the event \"%.20s...\" is longer than %d bytes", spec,
			    EVENT_SPEC_MAX - 1);
	return 0;
}

int event_parse(const struct op_cpu_desc *cpu, const char *spec, struct event *event)
{
	const struct op_event_desc *known;
	char copy[EVENT_SPEC_MAX];
	char *rest = copy;

	if (copy_spec(copy, spec) || take_name(cpu, &rest, event, &known))
		return -1;
	return take_settings(rest, known, event);
}

int event_parse_slot(const struct op_cpu_desc *cpu, const char *spec, struct event *event,
		     unsigned int *slot)
{
	uint64_t code = UINT64_MAX, number = UINT64_MAX;
	const struct op_event_desc *known;
	char copy[EVENT_SPEC_MAX];
	char *rest = copy;

	if (copy_spec(copy, spec) || take_name(cpu, &rest, event, &known) ||
	    take_number(&rest, event, "code", 0, MAX_CODE, &code) ||
	    take_number(&rest, event, "counter", 0, OP_MAX_SLOTS - 1, &number))
		return -1;
	if (code == UINT64_MAX || number == UINT64_MAX)
		return fail("\"%s\" lacks fields; write name:code:counter:count:unitmask:kernel:user",
			    spec);
	if (code != event->code)
		return fail("%s is event 0x%02" PRIx64 " on %s, where 0x%02" PRIx64 " means something else; choose events with this package's opcontrol",
			    event->name, event->code, cpu->title, code);
	*slot = number;
	return take_settings(rest, known, event);
}

int check_event_count(const struct op_cpu_desc *cpu, unsigned int events, unsigned int counters)
{
	if (events <= counters)
		return 0;
	return fail("%u events need more counters than the %u of CPU type %s; record them in separate runs",
		    events, counters, cpu->cpu_type);
}
