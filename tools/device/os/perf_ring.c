// SPDX-License-Identifier: GPL-2.0
/* Opens the event, and reads its ring as <linux/perf_event.h> describes. */
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "tools/device/os/files.h"
#include "tools/device/os/perf_ring.h"

static size_t mapped_size(size_t size)
{
	return sysconf(_SC_PAGESIZE) + size;
}

bool perf_ring_open(struct perf_ring *ring, int cpu, size_t size)
{
	struct perf_event_attr attr = {
		.type = PERF_TYPE_SOFTWARE, .config = PERF_COUNT_SW_DUMMY, .size = sizeof(attr),
		.sample_type = OP_SAMPLE_TYPE, .sample_id_all = 1,
		.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED,
		.mmap = 1, .mmap2 = 1, .comm = 1, .comm_exec = 1, .task = 1,
		.use_clockid = 1, .clockid = CLOCK_MONOTONIC,
		.watermark = 1, .wakeup_watermark = size / 4,
	};
	int fd = (int)syscall(SYS_perf_event_open, &attr, -1, cpu, -1, PERF_FLAG_FD_CLOEXEC);
	void *pages = fd < 0 ? MAP_FAILED :
		      mmap(NULL, mapped_size(size), PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);

	if (pages == MAP_FAILED) {
		close_fd(&fd);
		return false;
	}
	*ring = (struct perf_ring){ .fd = fd, .control = pages, .size = size };
	return true;
}

void perf_ring_close(struct perf_ring *ring)
{
	munmap(ring->control, mapped_size(ring->size));
	ring->control = NULL;
	close_fd(&ring->fd);
}

bool perf_ring_is_alive(struct perf_ring *ring)
{
	struct {
		uint64_t count, time_enabled;
	} now;

	if (read(ring->fd, &now, sizeof(now)) != sizeof(now) || now.time_enabled == ring->time_enabled)
		return false;
	ring->time_enabled = now.time_enabled;
	return true;
}

/*
 * A 32-bit kernel counts in 32 bits, and ARMv6 has no wider atomic access. So positions are
 * compared by their lower halves, and a reading that is torn between the halves does no harm.
 */
uint64_t perf_ring_head(const struct perf_ring *ring)
{
	uint64_t head = *(volatile const __u64 *)&ring->control->data_head;

	/* Pairs with the barrier between the kernel's writing of a record and of the head. */
	__atomic_thread_fence(__ATOMIC_ACQUIRE);
	return head;
}

static void copy_out(const struct perf_ring *ring, uint64_t position, void *to, size_t size)
{
	const char *data = (const char *)ring->control + ring->control->data_offset;
	size_t start = position & (ring->size - 1);
	size_t first = size < ring->size - start ? size : ring->size - start;

	memcpy(to, data + start, first);
	memcpy((char *)to + first, data, size - first);
}

bool perf_ring_take(struct perf_ring *ring, uint64_t head, union record_buffer *record)
{
	uint64_t tail = ring->control->data_tail;

	if ((uint32_t)tail == (uint32_t)head)
		return false;
	/* No record is larger than the buffer: its only long field is a path. */
	copy_out(ring, tail, record, sizeof(record->header));
	copy_out(ring, tail, record,
		 record->header.size < sizeof(*record) ? record->header.size : sizeof(*record));
	/* Finish reading before the kernel may overwrite the record. */
	__atomic_thread_fence(__ATOMIC_SEQ_CST);
	*(volatile __u64 *)&ring->control->data_tail = tail + record->header.size;
	return true;
}
