// SPDX-License-Identifier: GPL-2.0
/* Steps through the records of a pipe-mode perf.data stream, in the caller's buffer. */
#include <string.h>
#include <unistd.h>

#include "tools/common/record_walk.h"

/* This loop is all that the recorder spends on a sample that no stage looks at. */
unsigned int record_walk_samples(struct record_walk *walk)
{
	const char *end = walk->end;
	char *next = walk->next;
	unsigned int count = 0;

	while (next + sizeof(struct perf_event_header) <= end) {
		const struct perf_event_header *record = (const void *)next;

		if (record->type != PERF_RECORD_SAMPLE || !record->size || next + record->size > end)
			break;
		next += record->size;
		count++;
	}
	walk->next = next;
	return count;
}

ssize_t record_walk_refill(struct record_walk *walk, int fd, void *buffer, size_t size)
{
	size_t left = walk->end - walk->next;
	ssize_t got;

	*walk = record_walk_over(memmove(buffer, walk->next, left), left);
	got = read(fd, walk->end, size - left);
	if (got > 0)
		walk->end += got;
	return got;
}

size_t whole_records_size(const void *records, size_t size)
{
	struct record_walk walk = record_walk_over(records, size);
	struct perf_event_header *record;

	while (record_walk_next(&walk, &record) == WALK_RECORD)
		continue;
	return walk.next - (const char *)records;
}
