/* SPDX-License-Identifier: GPL-2.0 */
/* The file that a recording goes to. It only ever holds whole records. */
#ifndef OPROFILE_DEVICE_OUTPUT_H
#define OPROFILE_DEVICE_OUTPUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "tools/common/record_build.h"

enum output_state {
	OUTPUT_OPEN,
	OUTPUT_AT_LIMIT,
	OUTPUT_FAILED,
};

struct output {
	int fd;
	const char *name;
	uint64_t size, reserved, limit;
	enum output_state state;	/* unless open, writes are dropped */
};

/* Writes the stream's header. A limit of 0 is none. */
void output_begin(struct output *output, int fd, const char *name, uint64_t limit);
/* Returns the size of those that were written. */
size_t output_records(struct output *output, const void *records, size_t size);
/* Writes the note "key=value". */
void output_note(struct output *output, const char *key, const char *value);
/* Whether @size more bytes fit under the size limit, even if compressing makes them longer. */
bool output_has_room(const struct output *output, size_t size);
/* Holds room under the limit for one record that comes later; false if there is none. */
bool output_reserve(struct output *output, size_t size);
/*
 * Writes the records that room was held for, even if the limit was reached
 * meanwhile. None may be longer than ZSTD_FRAME_MAX_INPUT.
 */
void output_compressed(struct output *output, const void *records, size_t size);
void output_sync(struct output *output);

static inline void output_record(struct output *output, const union record_buffer *record)
{
	output_records(output, record, record->header.size);
}

#endif /* OPROFILE_DEVICE_OUTPUT_H */
