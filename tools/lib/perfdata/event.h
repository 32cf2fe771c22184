/* SPDX-License-Identifier: GPL-2.0 */
/* The events of a recording: their attrs, ids and names. */
#ifndef OPROFILE_LIB_PERFDATA_EVENT_H
#define OPROFILE_LIB_PERFDATA_EVENT_H

#include "tools/lib/perfdata/recording.h"

/* Adds an event. @attr may be of any version; returns NULL if it is too short for the first. */
struct op_event *op_event_add(struct op_recording *recording, struct op_cursor attr);
void op_event_add_id(struct op_recording *recording, struct op_event *event, uint64_t id);
struct op_event *op_event_by_id(const struct op_recording *recording, uint64_t id);

/* Gives the event its final name and its column. Later calls do nothing. */
void op_event_settle(struct op_recording *recording, struct op_event *event);

/*
 * Whether two settled events have the same name, unit mask, and user and kernel modes.
 * They may belong to different recordings.
 */
bool op_events_are_alike(const struct op_event *a, const struct op_event *b);

/* Whether it is one of the module's events of waiting, whose periods are nanoseconds. */
static inline bool op_event_is_wait(const struct op_event *event)
{
	return event->backend && event->attr.type == PERF_TYPE_SOFTWARE &&
	       event->attr.config == PERF_COUNT_SW_CONTEXT_SWITCHES;
}

/* The name of a generic event, such as "cpu-cycles", or NULL. */
const char *op_event_generic_name(const struct perf_event_attr *attr);

#endif /* OPROFILE_LIB_PERFDATA_EVENT_H */
