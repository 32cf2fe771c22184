// SPDX-License-Identifier: GPL-2.0
/*
 * The names are lines of "POSITION CODE MASK EXTRA NAME". All four numbers must
 * match an event, so a stale line cannot misname one.
 */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

#include "tools/device/os/files.h"
#include "tools/device/os/message.h"
#include "tools/device/os/text.h"
#include "tools/device/session/event_names.h"
#include "tools/device/session/session.h"

#define KEY_MAX		64

/* Each line follows a line feed, so that a search cannot begin inside one. */
static char names[OP_MAX_SLOTS * (KEY_MAX + EVENT_NAME_MAX)];
static const char *followed_session;

/* The event that the stream is describing. */
static struct {
	unsigned int position;
	bool is_time;
	uint64_t extra, id;
	char name[EVENT_NAME_MAX];
} current;

static int format_key(char *to, unsigned int position, const struct event *event)
{
	return snprintf(to, KEY_MAX, "\n%u 0x%" PRIx64 " 0x%" PRIx64 " 0x%" PRIx64 " ", position,
			event->code, event->unit_mask, event->extra);
}

void event_names_take(const struct setup *setup)
{
	unsigned int position = 0;
	char *end = names;

	*end = '\0';
	for (unsigned int i = 0; i < setup->slot_count; i++) {
		if (setup->enabled[i] && setup->slots[i].is_model_specific) {
			end += format_key(end, position, &setup->slots[i]);
			end = stpcpy(end, setup->slots[i].name);
		}
		position += !!setup->enabled[i];
	}
}

int event_names_save(const struct setup *setup, const char *session_dir)
{
	struct session session;
	int result = 0;

	if (session_create(&session, session_dir))
		return -1;
	event_names_take(setup);
	/* Emptied, not removed: a daemon keeps its names when the whole folder is removed. */
	if ((*names || name_exists(session.root, SESSION_EVENT_NAMES)) &&
	    publish_file(session.root, SESSION_EVENT_NAMES, names, strlen(names)))
		result = fail("cannot write %s/" SESSION_EVENT_NAMES ": %s", session_dir,
			      strerror(errno));
	session_close(&session);
	return result;
}

void event_names_follow(const char *session_dir)
{
	followed_session = session_dir;
}

static void reload(void)
{
	struct session session;

	if (!followed_session)
		return;
	if (session_find(&session, followed_session) > 0 &&
	    name_exists(session.root, SESSION_EVENT_NAMES))
		read_file(session.root, SESSION_EVENT_NAMES, names, sizeof(names));
	session_close(&session);
}

static void read_attr(const struct op_attr_record *record)
{
	struct perf_event_attr attr = { };

	memcpy(&attr, record->attr, sizeof(record->attr));
	current.is_time = attr.type == PERF_TYPE_SOFTWARE;
	current.extra = attr.type == PERF_TYPE_RAW ? attr.config & X86_EXTRA_BITS : 0;
	current.id = record->id;
}

/* The note is "ID CODE UNIT_MASK". */
static bool find_name(const char *note)
{
	struct event event = { .extra = current.extra };
	char key[KEY_MAX], *rest;
	const char *name;

	event.code = strtoull(note + strcspn(note, " "), &rest, 0);
	event.unit_mask = strtoull(rest, NULL, 0);
	format_key(key, current.position++, &event);
	name = current.is_time ? NULL : strstr(names, key);
	if (!name)
		return false;
	name += strlen(key);
	snprintf(current.name, sizeof(current.name), "%.*s", (int)strcspn(name, "\n"), name);
	return true;
}

bool event_names_observe(const struct perf_event_header *record)
{
	const struct op_note_record *note = (const void *)record;
	const char *event;

	if (record->type == OP_RECORD_ATTR)
		read_attr((const void *)record);
	if (record->type != OP_RECORD_NOTE)
		return false;
	/* The events of a start follow this note, in the order of their slots. */
	if (after_prefix(note->text, OP_NOTE_BACKEND "=")) {
		current.position = 0;
		reload();
	}
	event = after_prefix(note->text, OP_NOTE_EVENT "=");
	return event && find_name(event);
}

void event_names_write(struct output *output)
{
	union record_buffer record;

	make_event_name(&record, current.id, current.name);
	output_record(output, &record);
}
