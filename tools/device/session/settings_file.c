// SPDX-License-Identifier: GPL-2.0
/* Loads and saves opcontrol's settings, in the KEY=value form of OProfile's daemonrc. */
#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <strings.h>
#include <unistd.h>

#include "tools/device/os/files.h"
#include "tools/device/os/message.h"
#include "tools/device/os/text.h"
#include "tools/device/session/settings_file.h"

#define EVENT_KEY	"CHOSEN_EVENTS_"
#define SEPARATE_KEY	"SEPARATE_"
#define FILE_SIZE_MAX	32768

#define TEXT_KEY(key, setting, field)	{ key, offsetof(struct settings, field), setting, true }
#define NUMBER_KEY(key, setting, field)	{ key, offsetof(struct settings, field), setting, false }

static const struct key {
	const char *name;
	size_t offset;
	enum setting setting;
	bool is_text;
} keys[] = {
	TEXT_KEY("SESSION_DIR", SET_SESSION_DIR, session_dir),
	TEXT_KEY("IMAGE_FILTER", SET_IMAGE, images),
	TEXT_KEY("VMLINUX", SET_VMLINUX, vmlinux),
	TEXT_KEY("KERNEL_RANGE", SET_KERNEL_RANGE, kernel_range),
	TEXT_KEY("SEPARATE", SET_SEPARATE, separate),
	TEXT_KEY("BACKEND", SET_BACKEND, backend),
	TEXT_KEY("UNWIND", SET_UNWIND, unwind),
	NUMBER_KEY("TIMER", SET_TIMER, timer),
	NUMBER_KEY("CALLGRAPH", SET_CALLGRAPH, callgraph),
	NUMBER_KEY("STACK_SIZE", SET_STACK_SIZE, stack_size),
	NUMBER_KEY("BUF_SIZE", SET_BUFFER_SIZE, buffer_size),
	NUMBER_KEY("BUF_WATERSHED", SET_BUFFER_WATERSHED, buffer_watershed),
	NUMBER_KEY("CPU_BUF_SIZE", SET_CPU_BUFFER_SIZE, cpu_buffer_size),
	NUMBER_KEY("MAX_SIZE", SET_MAX_SIZE, max_size),
	NUMBER_KEY("AGGREGATE", SET_AGGREGATE, aggregate),
	NUMBER_KEY("COMPRESS", SET_COMPRESS, compress),
	NUMBER_KEY("FREQUENCY", SET_FREQUENCY, frequency),
	NUMBER_KEY("OFF_CPU", SET_OFF_CPU, off_cpu),
	NUMBER_KEY("KEEP", SET_KEEP, keep),
};

const char *settings_path(void)
{
	const char *path = getenv("OPROFILE_DAEMONRC");

	return path && *path ? path : "/root/.oprofile/daemonrc";
}

/*
 * OProfile's daemonrc is a shell script, so users quote values and put comments after them.
 * Returns the value without either, or NULL if its quoting is malformed.
 */
static char *bare_value(char *text)
{
	char *value = trim(text);
	char *end = *value == '"' || *value == '\'' ? strrchr(value + 1, *value) : NULL;

	if (end) {
		const char *after = trim(end + 1);

		*end = '\0';
		return !*after || *after == '#' ? value + 1 : NULL;
	}
	for (end = text; (end = strchr(end, '#')); end++) {
		if (end > text && isblank((unsigned char)end[-1])) {
			*end = '\0';
			break;
		}
	}
	return *value == '"' || *value == '\'' ? NULL : trim(value);
}

static int load_line(struct settings *settings, char *line)
{
	char *name = next_field(&line, "=");
	const char *value = line ? bare_value(line) : NULL;
	const char *separated;

	if (!value)
		return fail("the line of \"%s\" is not of the form KEY=value or KEY=\"value\"", name);
	for (char *c = name; *c; c++)
		*c = (char)toupper((unsigned char)*c);
	if (*value && after_prefix(name, EVENT_KEY))
		return settings_set(settings, SET_EVENT, value);
	/* An empty value or 0 is the default. NR_CHOSEN is redundant: we count the events. */
	if (!*value || !strcmp(value, "0") || !strcmp(name, "NR_CHOSEN"))
		return 0;
	separated = after_prefix(name, SEPARATE_KEY);
	if ((separated || !strcmp(name, "TIMER")) && strcmp(value, "1") != 0)
		return fail("%s takes 0 or 1, not \"%s\"", name, value);
	if (separated) {
		char list[2 * SETTING_WORD_MAX];

		snprintf(list, sizeof(list), "%s,%.16s",
			 *settings->separate ? settings->separate : "none", separated);
		return settings_set(settings, SET_SEPARATE, list);
	}
	for (size_t i = 0; i < ARRAY_SIZE(keys); i++)
		if (!strcmp(name, keys[i].name))
			return settings_set(settings, keys[i].setting, value);
	if (strcasecmp(value, "none") != 0)
		warn_user("the stored setting %s has no effect", name);
	return 0;
}

int settings_load(struct settings *settings, const char *path)
{
	static char text[FILE_SIZE_MAX + 2];
	ssize_t size = read_file(AT_FDCWD, path, text, sizeof(text));
	char *rest = text, *line;

	if (size < 0)
		return errno == ENOENT ? 0 : fail("cannot read %s: %s", path, strerror(errno));
	if (size > FILE_SIZE_MAX || strlen(text) != (size_t)size)
		return fail("%s is not a settings file; remove it", path);
	for (unsigned int number = 1; (line = next_field(&rest, "\n")); number++)
		if (*line && *line != '#' && load_line(settings, line))
			return fail("correct line %u of %s, or remove the file", number, path);
	settings->events_are_stored = true;
	return 0;
}

static char *put_value(char *end, const char *value)
{
	return end + sprintf(end, strpbrk(value, "#\"'") ? "=\"%s\"\n" : "=%s\n", value);
}

static size_t format_settings(const struct settings *settings, char *text)
{
	char *end = text;

	for (const struct key *key = keys; key < keys + ARRAY_SIZE(keys); key++) {
		const void *field = (const char *)settings + key->offset;

		if (key->is_text)
			end = put_value(stpcpy(end, key->name), field);
		else
			end += sprintf(end, "%s=%" PRIu64 "\n", key->name, *(const uint64_t *)field);
	}
	for (unsigned int i = 0; i < settings->event_count; i++)
		end = put_value(end + sprintf(end, EVENT_KEY "%u", i), settings->events[i]);
	end += sprintf(end, "NR_CHOSEN=%u\n", settings->event_count);
	return end - text;
}

/*
 * Loading strips the blanks around each item, so a name that starts or ends with one would come
 * back as another name. Such a name can arise from "dir /", once the slash is removed.
 */
static int check_storable(const char *list, const char *separators)
{
	char copy[PATH_MAX];
	char *rest = copy, *item;

	copy_text(copy, sizeof(copy), list);
	while ((item = strsep(&rest, separators))) {
		size_t length = strlen(item);

		if (strlen(trim(item)) != length)
			return fail("cannot store \"%s\", since a name in it starts or ends with a blank",
				    list);
	}
	return 0;
}

int settings_save(const struct settings *settings, const char *path)
{
	const char *name = base_name(path);
	static char text[FILE_SIZE_MAX];
	char parent[PATH_MAX];
	int dir, result;

	_Static_assert(sizeof(*settings) + 4096 < sizeof(text), "the values and their keys fit");
	if (check_storable(settings->session_dir, "") || check_storable(settings->vmlinux, "") ||
	    check_storable(settings->images, ","))
		return -1;
	for (unsigned int i = 0; i < settings->event_count; i++)
		if (check_storable(settings->events[i], ""))
			return -1;
	snprintf(parent, sizeof(parent), "%.*s.", (int)(name - path), path);
	dir = make_dirs(parent) ? -1 : open_dir(AT_FDCWD, parent);
	result = dir < 0 ? -1 : publish_file(dir, name, text, format_settings(settings, text));
	close_fd(&dir);
	if (result)
		return fail("cannot store the settings in %s: %s; set OPROFILE_DAEMONRC to a writable place",
			    path, strerror(errno));
	return 0;
}
