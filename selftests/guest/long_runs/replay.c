// SPDX-License-Identifier: GPL-2.0
/* Copies a recording from standard input to standard output, at the pace of its samples. */
#include <stdio.h>
#include <unistd.h>

#include "driver/uapi/abi.h"
#include "tools/device/os/clock.h"

int main(void)
{
	static union {
		struct op_stream_header start;
		struct perf_event_header header;
		struct op_sample_record sample;
		char bytes[UINT16_MAX];
	} record;
	uint64_t delay = 0, due = 0;

	if (!fread(&record, sizeof(record.start), 1, stdin))
		return 1;
	fwrite(&record, sizeof(record.start), 1, stdout);
	while (fread(&record, sizeof(record.header), 1, stdin)) {
		size_t rest = record.header.size - sizeof(record.header);

		if (fread(&record.header + 1, 1, rest, stdin) != rest)
			return 1;
		fwrite(&record, record.header.size, 1, stdout);
		if (record.header.type == PERF_RECORD_SAMPLE) {
			delay = delay ? delay : now_ns() - record.sample.time;
			due = record.sample.time + delay;
		} else if (record.header.type == OP_RECORD_FINISHED_ROUND) {
			fflush(stdout);
			while (now_ns() < due)
				usleep(50000);
		}
	}
	return fflush(stdout) || ferror(stdout);
}
