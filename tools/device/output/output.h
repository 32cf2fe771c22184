/* SPDX-License-Identifier: GPL-2.0 */
/* Appends whole records to the recording, within its size limit and the space that it may take. */
#ifndef OPROFILE_DEVICE_OUTPUT_H
#define OPROFILE_DEVICE_OUTPUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "tools/common/record_build.h"
#include "tools/device/os/space.h"

enum output_state {
	OUTPUT_OPEN,
	OUTPUT_AT_LIMIT,
	OUTPUT_OUT_OF_SPACE,	/* ended whole, before the disk or the memory ran out */
	OUTPUT_FAILED,
};

struct output {
	int fd;
	const char *name;
	uint64_t size, reserved, limit;
	uint64_t ceiling;		/* it may grow to this size before space is measured again */
	struct space space;		/* as last measured */
	enum output_state state;	/* unless open, writes are dropped */
};

/* Fails, with the cause, unless a new recording has room in the file or directory @fd. */
int output_check_space(int fd, const char *name);
/* Writes the header of a pipe-mode perf.data file. A @limit of 0 means no limit. */
void output_begin(struct output *output, int fd, const char *name, uint64_t limit);
/* Writes as many of the records as fit, and returns their total size. */
size_t output_records(struct output *output, const void *records, size_t size);
/* Writes the note "key=value". */
void output_note(struct output *output, const char *key, const char *value);
/* Whether @size more bytes fit, even if compressing makes them longer. */
bool output_has_room(struct output *output, size_t size);
/*
 * Reserves space for one record that output_compressed() will write later.
 * If there is no space, ends the recording and returns false.
 */
bool output_reserve(struct output *output, size_t size);
/*
 * Compresses and writes the records that space was reserved for, even if the limit has been
 * reached since. No record may be longer than RECORD_FRAME_SURE_INPUT.
 */
void output_compressed(struct output *output, const void *records, size_t size);
/*
 * For a stage that holds records back, and so counts the module's FINISHED_ROUND records and
 * drops them. Call once all that it held is written.
 */
void output_end_late_round(struct output *output, unsigned int *module_rounds);
void output_sync(struct output *output);
/* Sets the function that can end a write to a stalled pipe; see write_unless(). */
void output_set_stall_check(bool (*gives_up)(unsigned int idle_waits));

static inline void output_record(struct output *output, const union record_buffer *record)
{
	output_records(output, record, record->header.size);
}

#endif /* OPROFILE_DEVICE_OUTPUT_H */
