/* SPDX-License-Identifier: GPL-2.0 */
/* Reads the file "buffer" into memory, and counts the records of each stream in it. */
#ifndef OPROFILE_CAPTURE_H
#define OPROFILE_CAPTURE_H

#include <poll.h>

#include "driver/uapi/abi.h"
#include "kselftest_harness.h"
#include "selftests/guest/fs.h"
#include "selftests/workloads/workload.h"

#define CAPTURE_SIZE	(8 << 20)
#define MAX_STREAMS	4
#define ANY_SIZE	65536

/* At --icount=1 an instruction takes two cycles, so this samples every millionth instruction. */
#define PERIOD		"2000000"

struct tally {
	unsigned long events, own_maps, samples;
	bool sample_came_first;
};

/* kselftest runs each test in a new process, so each test starts with this empty. */
static struct {
	int fd;
	size_t size;
	struct tally streams[MAX_STREAMS];
	char bytes[CAPTURE_SIZE] __attribute__((aligned(8)));
} capture;

FIXTURE(buffer) {};

FIXTURE_SETUP(buffer)
{
	mount_fresh();
	sample_cycles(PERIOD);
}

FIXTURE_TEARDOWN(buffer)
{
	leave_fs();
}

static inline void open_buffer(int flags)
{
	capture.size = 0;
	capture.fd = open("buffer", O_RDONLY | flags);
	if (capture.fd < 0)
		err(1, "buffer");
}

static inline void control(const char *file, const char *value)
{
	errno = put(file, value);
	if (errno)
		err(1, "%s", file);
}

static inline void run_for(unsigned long millions)
{
	control("enable", "1");
	spin(millions * MILLION);
	control("enable", "0");
}

static inline unsigned long received(void)
{
	return get_number("stats/cpu0/sample_received");
}

static inline bool readable(int fd, int milliseconds)
{
	struct pollfd wanted = { .fd = fd, .events = POLLIN };

	return poll(&wanted, 1, milliseconds) == 1 && wanted.revents & POLLIN;
}

/* Reads @step bytes at a time. Returns 0 at end of file, or the errno of the read that failed. */
static inline int drain(size_t step)
{
	while (capture.size + step <= CAPTURE_SIZE) {
		ssize_t got = read(capture.fd, capture.bytes + capture.size, step);

		if (got <= 0)
			return got ? errno : 0;
		if ((size_t)got > step)
			errx(1, "read %zd bytes into %zu", got, step);
		capture.size += got;
	}
	errx(1, "the stream does not end");
}

static inline void count_record(struct tally *tally, const struct perf_event_header *record)
{
	const struct op_mmap2_record *map = (const void *)record;

	if (record->type == OP_RECORD_ATTR)
		tally->events++;
	if (record->type == PERF_RECORD_MMAP2 && map->pid == (__u32)getpid())
		tally->own_maps++;
	if (record->type == PERF_RECORD_SAMPLE) {
		tally->samples++;
		tally->sample_came_first |= !tally->events || !tally->own_maps;
	}
}

/*
 * Returns the number of streams captured, or -1 if any is incomplete. A complete stream has a
 * header, its events and this process's mappings before the first sample, and no truncated record.
 */
static inline int whole_streams(void)
{
	const struct op_stream_header header = { OP_STREAM_MAGIC, sizeof(header) };
	size_t offset = 0;
	int count = 0;

	memset(capture.streams, 0, sizeof(capture.streams));
	while (offset + sizeof(struct perf_event_header) <= capture.size) {
		const struct perf_event_header *record = (const void *)(capture.bytes + offset);

		if (count < MAX_STREAMS && !memcmp(record, &header, sizeof(header))) {
			count++;
			offset += sizeof(header);
			continue;
		}
		if (!count || record->size < sizeof(*record) || record->size % 8)
			return -1;
		count_record(&capture.streams[count - 1], record);
		offset += record->size;
	}
	for (int i = 0; i < count; i++)
		if (!capture.streams[i].events || capture.streams[i].sample_came_first)
			return -1;
	return offset == capture.size ? count : -1;
}

/* Expects one complete stream, which holds every sample that stats/ counts. */
#define EXPECT_EVERY_SAMPLE(at_least) do {			\
	EXPECT_EQ(1, whole_streams());				\
	EXPECT_EQ(received(), capture.streams[0].samples);	\
	EXPECT_LE(at_least, capture.streams[0].samples);		\
} while (0)

#endif /* OPROFILE_CAPTURE_H */
