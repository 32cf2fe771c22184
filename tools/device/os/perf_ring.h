/* SPDX-License-Identifier: GPL-2.0 */
/* A perf event that counts nothing, and whose ring gets one CPU's forks, execs, exits and mappings. */
#ifndef OPROFILE_DEVICE_PERF_RING_H
#define OPROFILE_DEVICE_PERF_RING_H

#include <stdbool.h>
#include <stdint.h>

#include "tools/common/record_build.h"

struct perf_ring {
	int fd;			/* readable when the ring is filling up */
	struct perf_event_mmap_page *control;	/* NULL unless it is open */
	size_t size;		/* of the records' part */
	uint64_t time_enabled;	/* at the last perf_ring_is_alive() */
};

/* @size is a power of two. False if the CPU is offline, or the kernel has no perf events. */
bool perf_ring_open(struct perf_ring *ring, int cpu, size_t size);
void perf_ring_close(struct perf_ring *ring);
/* False if the event has stood still since the last call: its CPU has been offline. */
bool perf_ring_is_alive(struct perf_ring *ring);

/* The position after the newest record. */
uint64_t perf_ring_head(const struct perf_ring *ring);
/* Takes the next record before @head, or returns false. Its layout is that of the module's. */
bool perf_ring_take(struct perf_ring *ring, uint64_t head, union record_buffer *record);

#endif /* OPROFILE_DEVICE_PERF_RING_H */
