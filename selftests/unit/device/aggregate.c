// SPDX-License-Identifier: GPL-2.0
/* Merging samples, with more of them than the table or the size limit holds. */
#include <sys/resource.h>
#include <zstd.h>

#include "kselftest_harness.h"

#include "tools/common/zstd_frame.h"
#include "tools/device/stages/aggregate.h"

#define PERIOD	1000

struct merged {
	struct op_sample_record sample;
	__u64 period, weight;
};

struct totals {
	uint64_t samples, addresses, rounds;
};

static struct aggregate *begin(struct output *output, FILE *file, uint64_t limit)
{
	const struct perf_event_attr attr = { .sample_period = PERIOD, .sample_type = OP_SAMPLE_TYPE };
	struct op_attr_record event = { .header = { OP_RECORD_ATTR, 0, sizeof(event) }, .id = 1 };
	struct aggregate *aggregate = aggregate_new(output);

	output_begin(output, fileno(file), "the file", limit);
	memcpy(event.attr, &attr, sizeof(event.attr));
	aggregate_observe(aggregate, &event.header);
	return aggregate;
}

/* Returns the totals of the samples that were accepted. */
static struct totals feed(struct aggregate *aggregate, unsigned int count, unsigned int distinct)
{
	struct op_sample_record sample = { .header = { PERF_RECORD_SAMPLE, 0, sizeof(sample) }, .id = 1 };
	struct totals fed = { };

	srandom(1);
	for (sample.time = 1; sample.time <= count; sample.time++) {
		sample.ip = random() % distinct;
		if (aggregate_add(aggregate, &sample)) {
			fed.samples++;
			fed.addresses += sample.ip;
		}
	}
	aggregate_flush(aggregate);
	return fed;
}

static struct totals read_back(FILE *file)
{
	static struct merged merged[ZSTD_FRAME_MAX_INPUT / sizeof(struct merged)];
	static char body[UINT16_MAX];
	struct perf_event_header header;
	struct totals found = { };

	fseek(file, sizeof(struct op_stream_header), SEEK_SET);
	while (fread(&header, sizeof(header), 1, file)) {
		size_t size = fread(body, 1, header.size - sizeof(header), file);

		found.rounds += header.type == OP_RECORD_FINISHED_ROUND;
		size = ZSTD_decompress(merged, sizeof(merged), body, size);
		for (size_t i = 0; !ZSTD_isError(size) && i < size / sizeof(*merged); i++) {
			found.samples += merged[i].period / PERIOD;
			found.addresses += merged[i].weight * merged[i].sample.ip;
		}
	}
	return found;
}

static long peak_kib(void)
{
	struct rusage usage;

	getrusage(RUSAGE_SELF, &usage);
	return usage.ru_maxrss;
}

TEST(full_table_loses_nothing_and_ends_no_round_of_its_own)
{
	long before = peak_kib();
	FILE *file = tmpfile();
	struct output output;
	struct aggregate *aggregate = begin(&output, file, 0);
	struct totals fed = feed(aggregate, 400000, 100000), found = read_back(file);

	EXPECT_EQ(400000, found.samples);
	EXPECT_EQ(fed.addresses, found.addresses);
	EXPECT_EQ(0, found.rounds);
	EXPECT_GT(before + 8192, peak_kib());
	free(aggregate);
}

TEST(an_id_that_returns_with_unknown_fields_is_not_merged)
{
	const struct perf_event_attr attr = { .sample_type = OP_SAMPLE_TYPE | PERF_SAMPLE_RAW };
	struct op_attr_record event = { .header = { OP_RECORD_ATTR, 0, sizeof(event) }, .id = 1 };
	const struct op_sample_record sample = { .id = 1 };
	struct output output;
	struct aggregate *aggregate = begin(&output, tmpfile(), 0);

	EXPECT_TRUE(aggregate_takes(aggregate, &sample));
	memcpy(event.attr, &attr, sizeof(event.attr));
	aggregate_observe(aggregate, &event.header);
	EXPECT_FALSE(aggregate_takes(aggregate, &sample));
	free(aggregate);
}

TEST(size_limit_keeps_every_sample_up_to_the_end)
{
	FILE *file = tmpfile();
	struct output output;
	struct aggregate *aggregate = begin(&output, file, 65536);
	struct totals fed = feed(aggregate, 100000, 20000), found = read_back(file);

	EXPECT_EQ(OUTPUT_AT_LIMIT, output.state);
	EXPECT_GE(65536, ftell(file));
	EXPECT_LT(65000, ftell(file));
	EXPECT_EQ(fed.samples, found.samples);
	EXPECT_EQ(fed.addresses, found.addresses);
	free(aggregate);
}

TEST_HARNESS_MAIN
