// SPDX-License-Identifier: GPL-2.0
/* Walks a recording. Unlike the module's stream it may be damaged, so each record is checked. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>

#include "tools/common/record_build.h"
#include "tools/common/record_walk.h"
#include "tools/common/zstd_decode.h"
#include "tools/device/os/files.h"
#include "tools/device/os/message.h"
#include "tools/device/os/text.h"
#include "tools/device/top/hot_file.h"
#include "tools/device/top/kernel_names.h"
#include "tools/device/unwind/code_file.h"

#define TRAILER	sizeof(struct op_sample_id)

/* The records that the collector looks into. Text, if any, lies between the fields and the trailer. */
static const struct layout {
	uint8_t type, fields, trailer;
	bool has_text;
} layouts[] = {
	{ PERF_RECORD_SAMPLE, sizeof(struct op_sample_record), 0, false },
	{ PERF_RECORD_MMAP2, sizeof(struct op_mmap2_record), TRAILER, true },
	{ PERF_RECORD_COMM, sizeof(struct op_comm_record), TRAILER, true },
	{ PERF_RECORD_KSYMBOL, sizeof(struct op_ksymbol_record), TRAILER, true },
	{ PERF_RECORD_FORK, sizeof(struct op_task_record), 0, false },
	{ PERF_RECORD_EXIT, sizeof(struct op_task_record), 0, false },
	{ PERF_RECORD_LOST, sizeof(struct op_lost_record), 0, false },
	{ PERF_RECORD_LOST_SAMPLES, sizeof(struct op_lost_samples_record), 0, false },
	{ PERF_RECORD_THROTTLE, offsetof(struct op_throttle_record, figures), TRAILER, false },
	{ OP_RECORD_ATTR, sizeof(struct op_attr_record), 0, false },
	{ OP_RECORD_NOTE, sizeof(struct op_note_record), 0, true },
	{ OP_RECORD_EVENT_UPDATE, sizeof(struct op_event_name_record), 0, true },
};

static bool is_well_formed(const struct perf_event_header *record)
{
	for (const struct layout *layout = layouts; layout < layouts + ARRAY_SIZE(layouts); layout++) {
		if (layout->type == record->type)
			return record->size >= layout->fields + layout->trailer &&
			       (!layout->has_text || memchr((const char *)record + layout->fields, 0,
							    record->size - layout->fields - layout->trailer));
	}
	return true;
}

static bool take_record(struct hot_collector *collector, const struct perf_event_header *record)
{
	if (!is_well_formed(record))
		return false;
	if (record->type == PERF_RECORD_SAMPLE)
		hot_collect_sample(collector, (const void *)record);
	else
		hot_collect_record(collector, record);
	return true;
}

/* Each of our frames holds whole records. */
static bool take_compressed(struct hot_collector *collector, const struct perf_event_header *packed)
{
	static __u64 records[ZSTD_FRAME_MAX_INPUT / sizeof(__u64)];
	ssize_t size = zstd_frame_decode((uint8_t *)records, sizeof(records), (const uint8_t *)(packed + 1),
					 packed->size - sizeof(*packed));
	struct record_walk walk = record_walk_over(records, size < 0 ? 0 : size);
	struct perf_event_header *record;

	while (record_walk_next(&walk, &record) == WALK_RECORD)
		if (!take_record(collector, record))
			return false;
	return size >= 0 && walk.next == walk.end;
}

/* Returns 1 at the end of a whole file, 0 at damage, and -1 if it cannot be read. */
static int read_records(struct hot_collector *collector, int fd)
{
	static __u64 block[2 * RECORD_SIZE_LIMIT / sizeof(__u64)];
	struct record_walk walk = record_walk_over(block, 0);
	struct perf_event_header *record;

	for (bool has_header = false;;) {
		enum walk_step step = record_walk_next(&walk, &record);

		if (step == WALK_INCOMPLETE) {
			ssize_t got = record_walk_refill(&walk, fd, block, sizeof(block));

			if (got <= 0)
				return got ? -1 : walk.next == walk.end;
			code_files_close_idle();
		} else if (step == WALK_STREAM_HEADER && !has_header) {
			has_header = true;
		} else if (step != WALK_RECORD || !has_header ||
			   !(record->type == RECORD_COMPRESSED ? take_compressed(collector, record) :
								 take_record(collector, record))) {
			return 0;
		}
	}
}

int hot_read_file(struct hot_collector *collector, const char *path)
{
	static char kallsyms[PATH_MAX];
	int fd = strcmp(path, "-") ? open(path, O_RDONLY | O_CLOEXEC) : 0, result;
	struct hot_facts *facts = &collector->facts;

	snprintf(kallsyms, sizeof(kallsyms), "%.*s" OP_KALLSYMS_FILE, (int)(base_name(path) - path), path);
	kernel_names_of_recording(kallsyms);
	result = fd < 0 ? -1 : read_records(collector, fd);
	close_fd(&fd);
	if (result < 0)
		return fail("cannot read %s: %s", path, strerror(errno));
	if (!*facts->backend)
		return fail("%s is not a recording of operf or opcontrol, or holds no run; opreport also reads perf's",
			    path);
	if (!facts->has_event)
		return fail("%s has no event %s; it has%s", path, facts->event, facts->other_events);
	if (!result)
		hot_notice(facts, "The recording is truncated or damaged, and was read up to there.");
	return 0;
}
