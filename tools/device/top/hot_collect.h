/* SPDX-License-Identifier: GPL-2.0 */
/* Turns the records of a stream into a hot list, with names from this machine's files. */
#ifndef OPROFILE_DEVICE_HOT_COLLECT_H
#define OPROFILE_DEVICE_HOT_COLLECT_H

#include "tools/device/top/hot_list.h"

#define HOT_MAX_NOTICES	12

/* What holds for the whole stream. */
struct hot_facts {
	char event[OP_EVENT_NAME_SIZE];		/* the one whose samples are listed */
	char other_events[256];			/* the rest, each after a blank */
	char backend[16];
	bool has_event, has_callers;
	char *notices[HOT_MAX_NOTICES];		/* substitutions and warnings */
	unsigned int notice_count;
};

struct hot_collector {
	struct hot_facts facts;		/* to choose an event, set its name first */
	struct hot_list list;
	bool wants_callers;
	bool history_is_kept;		/* someone else passes the records to code_history_note() */
};

/* The record must have the fields of its type, and its text must end within it. */
void hot_collect_record(struct hot_collector *collector, const struct perf_event_header *record);
void hot_collect_sample(struct hot_collector *collector, const struct op_sample_record *sample);
/* Adds a sentence to show with every table, unless it is there already. */
void hot_notice(struct hot_facts *facts, const char *sentence);

#endif /* OPROFILE_DEVICE_HOT_COLLECT_H */
