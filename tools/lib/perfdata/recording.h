/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What a recording says about itself: events, features, notes and losses. The
 * structure fills up while the recording is read, since in pipe mode these may come at
 * any point.
 */
#ifndef OPROFILE_LIB_PERFDATA_RECORDING_H
#define OPROFILE_LIB_PERFDATA_RECORDING_H

#include "driver/uapi/abi.h"
#include "tools/common/cursor.h"
#include "tools/common/throttling.h"
#include "tools/lib/base/hash.h"
#include "tools/lib/perfdata/build_id.h"

#define OP_MAX_EVENTS		16384
#define OP_MAX_NOTES		1048576
#define OP_MAX_FEATURES		256

/* Features that perf and simpleperf write, beside those of enum op_feature. */
enum {
	OP_FEATURE_TRACING_DATA		= 1,
	OP_FEATURE_BUILD_ID		= 2,
	OP_FEATURE_EVENT_DESC		= 12,
	OP_FEATURE_DIR_FORMAT		= 24,
	OP_FEATURE_SIMPLEPERF_FILE	= 128,
	OP_FEATURE_SIMPLEPERF_META	= 129,
	OP_FEATURE_SIMPLEPERF_FILE2	= 132,
};

/* One perf_event_attr of the recording. Its strings are in the recording's pool. */
struct op_event {
	struct perf_event_attr attr;	/* in our byte order and size */
	size_t index;			/* in the recording's events */
	uint64_t first_id;
	const char *backend;		/* NULL unless the module recorded it */
	bool has_code;			/* the module recorded code and unit_mask */
	unsigned int code, unit_mask;

	/*
	 * Set by op_event_settle(): before the event's first sample is delivered, or
	 * else at the end of its stream.
	 */
	const char *name;
	struct op_column *column;
};

/*
 * What a report shows as one event. Several attrs share a column if they count the
 * same thing under the same name, as after a restart with another period.
 */
struct op_column {
	const struct op_event *event;	/* the first of them */
	size_t index;			/* in the recording's columns */
	uint64_t samples, period;	/* totals of the samples delivered so far */
	uint64_t late_period;		/* the part of `period` that is in late samples */
};

enum op_notice_kind {
	OP_NOTICE_RUN,		/* how the samples were taken, and what was lost */
	OP_NOTICE_INPUT,	/* trouble with the file or with a binary */
};

/* A sentence that every report must show. It may quote any bytes, so escape it for output. */
struct op_notice {
	enum op_notice_kind kind;
	const char *text;
};

struct op_note {
	const char *key, *value;
};

/* What the wall clock showed at @time, which is on the clock of the records. In nanoseconds. */
struct op_clock_reading {
	uint64_t time, wall;
	uint32_t clock;			/* the id of that clock, as CLOCK_MONOTONIC */
};

struct op_recording {
	const char *name;		/* for messages */
	struct op_strings strings;

	OP_VEC(struct op_event *) events;
	OP_VEC(struct op_column *) columns;
	OP_VEC(struct op_note) notes;	/* ours, and simpleperf's meta_info */
	OP_VEC(struct op_notice) notices;

	/*
	 * The features' raw bytes; `at` is NULL for an absent one. To parse one, copy
	 * its cursor.
	 */
	struct op_cursor features[OP_MAX_FEATURES];
	/* Parsed from features, or NULL. The command line's words are joined by blanks. */
	const char *hostname, *os_release, *arch, *cpu_description, *command_line;
	char *kallsyms;			/* as simpleperf embeds it, or NULL */

	uint64_t lost_samples;
	uint64_t lost_records;		/* if the module recorded, never samples */
	uint64_t missed_records;	/* those of lost_records that found no ring full */
	uint64_t throttles;
	struct op_throttling throttling;
	uint64_t unknown_records;
	uint64_t orphan_samples;	/* their event was never described */
	uint64_t late_records;		/* came too late to be sorted by time */
	bool truncated;
	uint64_t earliest_time;		/* of a bundle, whose samples are not sorted by time; else 0 */
	uint64_t clock_changes;		/* counts clock readings and ends of streams */
	uint64_t packed_bytes, unpacked_bytes;	/* of the compressed records so far */

	/* For the notices about what reports leave out. */
	uint64_t aux_bytes, guest_samples;
	bool has_switches;
	bool payloads_used;		/* a caller that shows them sets this before it reads */

	/* These describe the current stream, and are reset when another begins. */
	size_t first_event;
	bool aggregated;		/* WEIGHT counts the samples merged */
	const char *backend;
	struct op_hash events_by_id, build_ids;

	OP_VEC(struct op_clock_reading) clock_readings;	/* one more for each step */

	struct op_hash notices_seen;
};

/* Whether the event's branch records are a call stack: perf record --call-graph lbr. */
static inline bool op_has_lbr_stacks(const struct op_event *event)
{
	return event->attr.sample_type & PERF_SAMPLE_BRANCH_STACK &&
	       event->attr.branch_sample_type & PERF_SAMPLE_BRANCH_CALL_STACK;
}

/* The last value of a note (OP_NOTE_*) or of a meta_info key, or NULL. */
const char *op_recording_note(const struct op_recording *recording, const char *key);
/* The build id that a feature or a BUILD_ID record gave for exactly this path, or NULL. */
const struct op_build_id *op_recording_build_id(struct op_recording *recording,
						const char *path);
/* Adds a notice, unless the same text is already there. The library itself never prints. */
OP_PRINTF(3, 4) void op_notify(struct op_recording *recording, enum op_notice_kind kind,
			       const char *format, ...);

void op_recording_free(struct op_recording *recording);

#endif /* OPROFILE_LIB_PERFDATA_RECORDING_H */
