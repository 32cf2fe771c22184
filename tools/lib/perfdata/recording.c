// SPDX-License-Identifier: GPL-2.0
/* Looks up a recording's notes and build ids, collects its notices, and frees it. */
#include "tools/lib/perfdata/recording.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void op_notify(struct op_recording *recording, enum op_notice_kind kind,
	       const char *format, ...)
{
	struct op_notice notice = { .kind = kind };
	va_list arguments;
	char text[8192];

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	notice.text = op_intern(&recording->strings, text);
	if (op_hash_get(&recording->notices_seen, (uintptr_t)notice.text))
		return;
	op_hash_put(&recording->notices_seen, (uintptr_t)notice.text, recording);
	op_push(&recording->notices) = notice;
}

const char *op_recording_note(const struct op_recording *recording, const char *key)
{
	for (size_t i = recording->notes.count; i--;) {
		if (!strcmp(recording->notes.at[i].key, key))
			return recording->notes.at[i].value;
	}
	return NULL;
}

const struct op_build_id *op_recording_build_id(struct op_recording *recording,
						const char *path)
{
	return op_hash_get(&recording->build_ids, (uintptr_t)op_intern(&recording->strings, path));
}

void op_recording_free(struct op_recording *recording)
{
	for (size_t i = 0; i < recording->events.count; i++)
		free(recording->events.at[i]);
	for (size_t i = 0; i < recording->columns.count; i++)
		free(recording->columns.at[i]);
	for (size_t i = 0; i < OP_MAX_FEATURES; i++)
		free((void *)recording->features[i].at);
	free(recording->events.at);
	free(recording->columns.at);
	free(recording->notes.at);
	free(recording->clock_readings.at);
	free(recording->notices.at);
	free(recording->kallsyms);
	op_hash_clear(&recording->events_by_id, NULL);
	op_hash_clear(&recording->build_ids, free);
	op_hash_clear(&recording->notices_seen, NULL);
	op_strings_free(&recording->strings);
}
