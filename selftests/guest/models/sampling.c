// SPDX-License-Identifier: GPL-2.0
/* Tests that each of QEMU's counter models interrupts at the right moments, and its faults. */
#include <sys/mman.h>

#include "selftests/guest/models/events.h"

#define QUARTER		8000000LL
#define SAMPLES		200
#define PAGE		4096
#define RING_SIZE	(4 * PAGE)

struct profile {
	int all, heavy, light;
};

static WORKER __attribute__((section("heavy"))) void three_quarters(void)
{
	spin(3 * QUARTER);
}

static WORKER __attribute__((section("light"))) void one_quarter(void)
{
	spin_branching(QUARTER);
}

static void work(void)
{
	three_quarters();
	one_quarter();
}

static struct profile sample(struct perf_event_attr attr, long long period)
{
	const struct { struct perf_event_header header; __u64 ip; } *record;
	struct perf_event_mmap_page *ring;
	struct profile profile = {};
	int event;

	attr.sample_period = period;
	attr.sample_type = PERF_SAMPLE_IP;
	event = open_event(attr);
	ring = mmap(NULL, PAGE + RING_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED, event, 0);
	if (ring == MAP_FAILED)
		err(1, "mapping the ring");
	run_with(event, work);

	for (__u64 at = 0; at < ring->data_head; at += record->header.size) {
		record = (void *)ring + PAGE + at;
		if (record->header.type != PERF_RECORD_SAMPLE)
			continue;
		profile.all++;
		profile.heavy += record->ip >= (size_t)__start_heavy &&
				 record->ip < (size_t)__stop_heavy;
		profile.light += record->ip >= (size_t)__start_light &&
				 record->ip < (size_t)__stop_light;
	}
	munmap(ring, PAGE + RING_SIZE);
	close(event);
	return profile;
}

static struct profile sample_cycles(void)
{
	return sample(CYCLES, 2 * 4 * QUARTER / SAMPLES);
}

TEST(cycles_split_by_time)
{
	struct profile profile = sample_cycles();

	EXPECT_NEAR(SAMPLES * 3 / 4, profile.heavy, 5);
	EXPECT_NEAR(SAMPLES / 4, profile.light, 8);
}

TEST(instructions_split_by_time)
{
	struct profile profile = sample(INSTRUCTIONS, 4 * QUARTER / SAMPLES);

	EXPECT_NEAR(SAMPLES * 3 / 4, profile.heavy, 5);
	EXPECT_NEAR(SAMPLES / 4, profile.light, 8);
}

TEST(branches_split_by_code)
{
	const long long period = 25000;
	struct profile profile = sample(BRANCHES, period);

	EXPECT_NEAR(3 * QUARTER / 32 / period, profile.heavy, 10);
	EXPECT_NEAR(QUARTER / 2 / period, profile.light, 5);
}

static int count_wraps(void)
{
	FILE *output = popen("pmu-fault overflows", "r");
	char line[16];

	if (!output || !fgets(line, sizeof(line), output) || pclose(output))
		errx(1, "pmu-fault failed");
	return (int)strtol(line, NULL, 10);
}

/*
 * After the dropped overflow, sampling resumes only if a task switch happens to reload the counter.
 * So the number of samples is compared with QEMU's count of overflows.
 */
TEST(a_swallowed_overflow_gives_no_sample)
{
	int samples;

	set_switch("overflows", 0);
	set_switch("swallow", 10);
	samples = sample_cycles().all;
	EXPECT_GE(samples, 9);
	EXPECT_EQ(count_wraps() - 1, samples);
}

TEST(a_cut_interrupt_stays_away_until_reconnected)
{
	set_switch("cut", 10);
	EXPECT_EQ(9, sample_cycles().all);
	set_switch("cut", 0);
	EXPECT_NEAR(SAMPLES, sample_cycles().all, 5);
}

TEST_HARNESS_MAIN
