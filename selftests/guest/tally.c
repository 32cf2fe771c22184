// SPDX-License-Identifier: GPL-2.0
/* A small parser of the stream, for tests that must check it inside the guest. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driver/uapi/abi.h"
#include "selftests/guest/fs.h"
#include "selftests/guest/tally.h"

#define MAX_RECORD	65536

struct parser {
	struct tally *tally;
	bool has_header;
	__u64 last_id;		/* of the events that this stream has described */
};

/* Returns the size of the record or stream header at @data, or 0 if it is malformed. */
static size_t measure(const void *data)
{
	const struct perf_event_header *header = data;

	if (*(const __u64 *)data == OP_STREAM_MAGIC)
		return sizeof(struct op_stream_header);
	if (header->size % sizeof(__u64) || !header->type || header->type > OP_RECORD_FEATURE)
		return 0;
	return header->size;
}

static bool take(struct parser *parser, const void *data)
{
	const struct op_sample_record *sample = data;

	if (*(const __u64 *)data == OP_STREAM_MAGIC) {
		parser->has_header = true;
		parser->last_id = 0;
	} else if (sample->header.type == OP_RECORD_ATTR) {
		parser->last_id = ((const struct op_attr_record *)data)->id;
	} else if (sample->header.type == PERF_RECORD_LOST_SAMPLES) {
		parser->tally->lost += ((const struct op_lost_samples_record *)data)->lost;
	} else if (sample->header.type == PERF_RECORD_SAMPLE) {
		parser->tally->samples++;
		return sample->id && sample->id <= parser->last_id;
	}
	return parser->has_header;
}

bool read_stream(int fd, struct tally *tally)
{
	static __u64 words[2UL * MAX_RECORD / sizeof(__u64)];
	struct parser parser = { tally };
	size_t held = 0, at, size;
	char *data = (char *)words;
	ssize_t got;

	while ((got = read(fd, data + held, 1 + random() % (MAX_RECORD >> random() % 8))) > 0) {
		held += got;
		for (at = 0; held - at >= sizeof(__u64); at += size) {
			size = measure(data + at);
			if (size > held - at)
				break;
			if (!size || !take(&parser, data + at)) {
				printf("# bad record %016llx\n", words[at / sizeof(__u64)]);
				return false;
			}
		}
		held -= at;
		memmove(data, data + at, held);
	}
	return !got && !held;
}

static unsigned long long total(const char *name)
{
	unsigned long long sum = 0;
	char path[96];

	for (int cpu = 0; cpu < sysconf(_SC_NPROCESSORS_CONF); cpu++) {
		snprintf(path, sizeof(path), FS "/stats/cpu%d/%s", cpu, name);
		sum += get_number(path);
	}
	return sum;
}

bool is_balanced(const struct tally *tally)
{
	return total("sample_lost_overflow") == tally->lost &&
	       total("sample_received") == tally->samples + tally->lost;
}
