// SPDX-License-Identifier: GPL-2.0
/* Parses and checks the settings that a user gives as options or in the settings file. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <strings.h>
#include <unistd.h>

#include "tools/device/module/user_settings.h"
#include "tools/device/os/message.h"
#include "tools/device/os/text.h"

#define MIN_MAX_SIZE		65536
#define MAX_AGGREGATE_SECONDS	86400
#define MAX_KEEP_SECONDS	86400
/* Shorter than PATH_MAX, to leave room for the names inside a session directory. */
#define MAX_PATH		(PATH_MAX - NAME_MAX - 1)

static int set_number(uint64_t *to, const char *option, const char *value, uint64_t max)
{
	if (parse_number(value, 0, max, to))
		return 0;
	return fail("--%s takes a number from 0 to %" PRIu64 ", not \"%s\"", option, max, value);
}

static int set_choice(char *to, const char *option, const char *value, const char *choices)
{
	char copy[SETTING_WORD_MAX];
	const char *choice;
	char *rest = copy;

	copy_text(copy, sizeof(copy), choices);
	while ((choice = next_field(&rest, ","))) {
		if (!strcasecmp(choice, value)) {
			copy_text(to, SETTING_WORD_MAX, choice);
			return 0;
		}
	}
	return fail("--%s takes one of %s, not \"%s\"", option, choices, value);
}

/* Makes the path absolute: the daemon and later calls have other working directories. */
static int set_path(char *to, const char *option, const char *value)
{
	char dir[PATH_MAX] = "";

	if (*value != '/' && !getcwd(dir, sizeof(dir)))
		return fail("cannot find the working directory: %s", strerror(errno));
	if (!*value || strpbrk(value, "\r\n") || strpbrk(dir, "\r\n"))
		return fail("--%s takes a path on one line", option);
	if (snprintf(to, PATH_MAX, "%s%s%s", dir, strlen(dir) > 1 ? "/" : "", value) > MAX_PATH)
		return fail("the whole path given to --%s is longer than %d bytes", option, MAX_PATH);
	for (size_t end = strlen(to); end > 1 && to[end - 1] == '/'; end--)
		to[end - 1] = '\0';
	return 0;
}

static int append_item(char *list, size_t size, const char *item)
{
	size_t used = strlen(list);

	if ((size_t)snprintf(list + used, size - used, "%s%s", used ? "," : "", item) >= size - used)
		return fail("a list is longer than %zu bytes", size - 1);
	return 0;
}

/* The filter compares these paths with the kernel's names for mappings, so resolve links. */
static int set_images(struct settings *settings, char *list)
{
	char absolute[PATH_MAX], real[PATH_MAX];
	const char *image;

	settings->images[0] = '\0';
	if (!strcasecmp(list, "all"))
		return 0;
	while ((image = next_field(&list, ","))) {
		if (!*image)
			continue;
		if (set_path(absolute, "image", image))
			return -1;
		image = realpath(absolute, real) ? real : absolute;
		if (strpbrk(image, ",\r\n"))
			return fail("--image cannot take %s, since commas and line ends divide its list; move the file",
				    image);
		if (append_item(settings->images, sizeof(settings->images), image))
			return -1;
	}
	return 0;
}

int settings_add_separate(struct settings *settings, const char *word)
{
	if (strstr(settings->separate, word))
		return 0;
	return append_item(settings->separate, sizeof(settings->separate), word);
}

static int set_separate(struct settings *settings, char *list)
{
	char word[SETTING_WORD_MAX];
	const char *field;

	settings->separate[0] = '\0';
	while ((field = next_field(&list, ","))) {
		if (!*field)
			continue;
		if (set_choice(word, "separate", field, "none,lib,library,kernel,thread,cpu,all"))
			return -1;
		if (!strcmp(word, "none"))
			settings->separate[0] = '\0';
		else if (!strcmp(word, "all"))
			copy_text(settings->separate, SETTING_WORD_MAX, "lib,kernel,thread,cpu");
		else
			settings_add_separate(settings, strcmp(word, "library") ? word : "lib");
	}
	return 0;
}

static int set_kernel_range(struct settings *settings, char *value)
{
	const char *first = next_field(&value, ",");
	uint64_t start, end;

	if (!value || !parse_number(first, 16, UINT64_MAX, &start) ||
	    !parse_number(trim(value), 16, UINT64_MAX, &end) || start > end)
		return fail("--kernel-range takes START,END in hexadecimal");
	snprintf(settings->kernel_range, SETTING_WORD_MAX, "%" PRIx64 ",%" PRIx64, start, end);
	return 0;
}

static int add_events(struct settings *settings, char *list)
{
	const char *spec;

	if (settings->events_are_stored)
		settings->event_count = 0;
	settings->events_are_stored = false;
	settings->timer = 0;
	if (!list[strspn(list, ", \t\r\n")])
		return fail("--event needs an event; ophelp lists them");
	while ((spec = next_field(&list, ",\n"))) {
		if (!*spec)
			continue;
		if (settings->event_count == OP_MAX_SLOTS)
			return fail("no CPU has more than %d counters; record the events in separate runs",
				    OP_MAX_SLOTS);
		if (!copy_text(settings->events[settings->event_count++], EVENT_SPEC_MAX, spec))
			return fail("the event \"%.20s...\" is longer than %d bytes", spec,
				    EVENT_SPEC_MAX - 1);
	}
	return 0;
}

static int set_max_size(struct settings *settings, const char *value)
{
	if (parse_size(value, &settings->max_size) &&
	    (!settings->max_size || settings->max_size >= MIN_MAX_SIZE))
		return 0;
	return fail("--max-size takes a size from 64K up, such as 20M, or 0 for no limit, not \"%s\"",
		    value);
}

static int set_trimmed(struct settings *s, enum setting which, char *value)
{
	switch (which) {
	case SET_SESSION_DIR:
		return set_path(s->session_dir, "session-dir", value);
	case SET_EVENT:
		return add_events(s, value);
	case SET_TIMER:
		s->timer = 1;
		s->event_count = 0;
		return 0;
	case SET_BACKEND:
		return set_choice(s->backend, "backend", value, "auto,native,perf,poll,timer");
	case SET_CALLGRAPH:
		return set_number(&s->callgraph, "callgraph", value, OP_MAX_DEPTH);
	case SET_UNWIND:
		return set_choice(s->unwind, "unwind", value, "fp,stack,table,check");
	case SET_STACK_SIZE:
		return set_number(&s->stack_size, "stack-size", value, OP_MAX_STACK_SIZE);
	case SET_BUFFER_SIZE:
		return set_number(&s->buffer_size, "buffer-size", value, OP_MAX_BUFFER_SIZE);
	case SET_BUFFER_WATERSHED:
		return set_number(&s->buffer_watershed, "buffer-watershed", value, OP_MAX_BUFFER_SIZE - 1);
	case SET_CPU_BUFFER_SIZE:
		return set_number(&s->cpu_buffer_size, "cpu-buffer-size", value, OP_MAX_CPU_BUFFER_SIZE);
	case SET_IMAGE:
		return set_images(s, value);
	case SET_SEPARATE:
		return set_separate(s, value);
	case SET_KERNEL_RANGE:
		return set_kernel_range(s, value);
	case SET_MAX_SIZE:
		return set_max_size(s, value);
	case SET_AGGREGATE:
		return set_number(&s->aggregate, "aggregate", value, MAX_AGGREGATE_SECONDS);
	case SET_COMPRESS:
		return set_number(&s->compress, "compress", *value ? value : "1", 1);
	case SET_KEEP:
		return set_number(&s->keep, "keep", value, MAX_KEEP_SECONDS);
	case SET_OFF_CPU:
		return set_number(&s->off_cpu, "off-cpu", *value ? value : "1", 1);
	case SET_FREQUENCY:
		return set_number(&s->frequency, "frequency", value, OP_MAX_FREQUENCY);
	default:
		s->vmlinux[0] = '\0';
		if (which == SET_NO_VMLINUX || !strcasecmp(value, "none"))
			return 0;
		return set_path(s->vmlinux, "vmlinux", value);
	}
}

void settings_use_default_dir(struct settings *settings)
{
	copy_text(settings->session_dir, sizeof(settings->session_dir), DEFAULT_SESSION_DIR);
}

int settings_set(struct settings *settings, enum setting which, const char *value)
{
	char copy[PATH_MAX];

	if (!copy_text(copy, sizeof(copy), value ? value : ""))
		return fail("the value \"%.20s...\" is longer than %d bytes", value, PATH_MAX - 1);
	return set_trimmed(settings, which, trim(copy));
}

/* --stack-size alone selects stack copies, as it did before there was table unwinding. */
static bool unwinds_by(const struct settings *settings, const char *method)
{
	const char *usual = settings->stack_size ? "stack" : "table";

	return settings_depth(settings) && !strcmp(*settings->unwind ? settings->unwind : usual, method);
}

bool settings_copy_stacks(const struct settings *settings)
{
	return settings_depth(settings) && !unwinds_by(settings, "fp");
}

enum op_table_unwind settings_table_unwind(const struct settings *settings)
{
	if (unwinds_by(settings, "table"))
		return OP_TABLE_ON;
	return unwinds_by(settings, "check") ? OP_TABLE_CHECK : OP_TABLE_OFF;
}

int settings_check(const struct settings *settings)
{
	char images[PATH_MAX];
	char *rest = images;
	const char *image;

	if (settings->aggregate && settings_copy_stacks(settings) &&
	    settings_table_unwind(settings) != OP_TABLE_ON)
		return fail("samples with copied stacks cannot be merged; use --unwind=fp or --unwind=table, or --aggregate=0");
	if (settings->aggregate && settings->keep)
		return fail("--aggregate would blur the times that --keep is for; give 0 for one of them");
	copy_text(images, sizeof(images), settings->images);
	while ((image = next_field(&rest, ",")))
		if (*image && access(image, F_OK))
			return fail("cannot find the image %s: %s; give its path, or --image=all",
				    image, strerror(errno));
	return 0;
}
