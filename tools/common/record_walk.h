/* SPDX-License-Identifier: GPL-2.0 */
/* Steps through the records of a pipe-mode perf.data stream, in the caller's buffer. */
#ifndef OPROFILE_COMMON_RECORD_WALK_H
#define OPROFILE_COMMON_RECORD_WALK_H

#include <stddef.h>
#include <sys/types.h>

#include "driver/uapi/abi.h"

/* A record's size field has 16 bits, so a buffer of this size holds any record. */
#define RECORD_SIZE_LIMIT	65536

/* The bytes that have not been walked yet. They start at a multiple of 8. */
struct record_walk {
	char *next, *end;
};

enum walk_step {
	WALK_RECORD,
	WALK_STREAM_HEADER,
	WALK_INCOMPLETE,	/* the bytes end before the next record does */
	WALK_DAMAGED,		/* the next record's size is 0, or not a multiple of 8 */
};

static inline struct record_walk record_walk_over(const void *records, size_t size)
{
	return (struct record_walk){ (char *)records, (char *)records + size };
}

/*
 * Points @record at the next record, and steps over it unless it is incomplete or damaged.
 * @record is NULL if not even a record's header is left.
 */
static inline enum walk_step record_walk_next(struct record_walk *walk,
					      struct perf_event_header **record)
{
	size_t left = walk->end - walk->next, size;
	enum walk_step step = WALK_RECORD;

	*record = NULL;
	if (left < sizeof(**record))
		return WALK_INCOMPLETE;
	*record = (struct perf_event_header *)walk->next;
	size = (*record)->size;
	if (((const struct op_stream_header *)walk->next)->magic == OP_STREAM_MAGIC) {
		step = WALK_STREAM_HEADER;
		size = sizeof(struct op_stream_header);
	}
	if (!size || size % sizeof(__u64))
		return WALK_DAMAGED;
	if (size > left)
		return WALK_INCOMPLETE;
	walk->next += size;
	return step;
}

/* Steps over consecutive whole samples, and returns how many there were. */
unsigned int record_walk_samples(struct record_walk *walk);
/*
 * Moves the bytes that are left to the start of the buffer, and reads more behind them.
 * Returns the result of read(). Pointers to earlier records become invalid.
 */
ssize_t record_walk_refill(struct record_walk *walk, int fd, void *buffer, size_t size);
/* The total size of the records that lie wholly within the first @size bytes. */
size_t whole_records_size(const void *records, size_t size);

#endif /* OPROFILE_COMMON_RECORD_WALK_H */
