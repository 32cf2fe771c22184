/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What a recording says about itself: events, features, notes and losses. It
 * fills as the recording is read, since a stream may say these at any point.
 */
#ifndef OPROFILE_LIB_PERFDATA_RECORDING_H
#define OPROFILE_LIB_PERFDATA_RECORDING_H

#include "driver/uapi/abi.h"
#include "tools/common/cursor.h"
#include "tools/lib/base/hash.h"
#include "tools/lib/perfdata/build_id.h"

#define OP_MAX_EVENTS		16384
#define OP_MAX_NOTES		1048576
#define OP_MAX_FEATURES		256

/* Features that others write, beside those of enum op_feature. */
enum {
	OP_FEATURE_BUILD_ID		= 2,
	OP_FEATURE_EVENT_DESC		= 12,
	OP_FEATURE_DIR_FORMAT		= 24,
	OP_FEATURE_SIMPLEPERF_FILE	= 128,
	OP_FEATURE_SIMPLEPERF_META	= 129,
	OP_FEATURE_SIMPLEPERF_FILE2	= 132,
};

/* One attr. Strings are in the recording's pool. */
struct op_event {
	struct perf_event_attr attr;	/* in our byte order and size */
	size_t index;			/* in the recording's events */
	uint64_t first_id;
	const char *backend;		/* NULL unless the module recorded it */
	bool has_code;			/* the module gave the next two */
	unsigned int code, unit_mask;

	/* Set before its first sample is delivered, and for all at the end. */
	const char *name;
	struct op_column *column;
};

/*
 * What reports call one event: the attrs that count the same thing under the
 * same name, as after a restart with another period.
 */
struct op_column {
	const struct op_event *event;	/* the first of them */
	size_t index;			/* in the recording's columns */
	uint64_t samples, period;	/* all that the profile has delivered */
};

enum op_notice_kind {
	OP_NOTICE_RUN,		/* how the samples were taken, and what was lost */
	OP_NOTICE_INPUT,	/* trouble with the file or with a binary */
};

/* A sentence that every report must show. It may hold any bytes. */
struct op_notice {
	enum op_notice_kind kind;
	const char *text;
};

struct op_note {
	const char *key, *value;
};

struct op_recording {
	const char *name;		/* for messages */
	struct op_strings strings;

	OP_VEC(struct op_event *) events;
	OP_VEC(struct op_column *) columns;
	OP_VEC(struct op_note) notes;	/* ours, and simpleperf's meta_info */
	OP_VEC(struct op_notice) notices;

	/* Raw; `at` is NULL where absent. Parse a copy of the cursor. */
	struct op_cursor features[OP_MAX_FEATURES];
	/* NULL where absent. The command line's words are joined by blanks. */
	const char *hostname, *os_release, *arch, *cpu_description, *command_line;
	char *kallsyms;			/* as simpleperf embeds it, or NULL */

	uint64_t lost_samples;
	uint64_t lost_records;		/* from the module, never samples */
	uint64_t throttles;
	uint64_t unknown_records;
	uint64_t orphan_samples;	/* of no event that was described */
	uint64_t late_records;		/* beyond the reach of the sorting */
	bool truncated;

	/* Of the current stream. */
	size_t first_event;
	bool aggregated;		/* WEIGHT counts the samples merged */
	const char *backend;
	struct op_hash events_by_id, build_ids;

	struct op_hash notices_seen;
};

/* The last value of a note (OP_NOTE_*) or of a meta_info key, or NULL. */
const char *op_recording_note(const struct op_recording *recording, const char *key);
/* From the build id feature and records, by exact path; or NULL. */
const struct op_build_id *op_recording_build_id(struct op_recording *recording,
						const char *path);
/* Adds a notice, unless the same one is there. The library never prints. */
OP_PRINTF(3, 4) void op_notify(struct op_recording *recording, enum op_notice_kind kind,
			       const char *format, ...);

void op_recording_free(struct op_recording *recording);

#endif /* OPROFILE_LIB_PERFDATA_RECORDING_H */
