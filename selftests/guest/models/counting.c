// SPDX-License-Identifier: GPL-2.0
/* Tests that each of QEMU's counter models gives the right counts for a loop of known size. */
#include <fcntl.h>

#include "selftests/guest/models/events.h"

#define WORK		4000000LL
#define MAX_COUNTERS	8

static void user_work(void)
{
	spin_branching(WORK);
}

static void straight_work(void)
{
	spin(WORK);
}

static void sleep_a_while(void)
{
	usleep(100000);
}

static long long count(struct perf_event_attr attr, void (*work)(void))
{
	int event = open_event(attr);
	long long total;

	run_with(event, work);
	total = read_count(event);
	close(event);
	return total;
}

TEST(cycles_instructions_and_branches_differ)
{
	EXPECT_NEAR(2 * WORK, count(CYCLES, user_work), 3);
	EXPECT_NEAR(WORK, count(INSTRUCTIONS, user_work), 3);
	EXPECT_NEAR(WORK / 2, count(BRANCHES, user_work), 3);
	EXPECT_NEAR(WORK, count(INSTRUCTIONS, straight_work), 3);
	EXPECT_NEAR(WORK / 32, count(BRANCHES, straight_work), 15);
#ifdef __aarch64__
	/* PMCEID lists only the events that the model counts, so the driver refuses this one. */
	EXPECT_LT(try_open(hardware_event(PERF_COUNT_HW_BRANCH_MISSES), 0, -1), 0);
#else
	EXPECT_EQ(0, count(hardware_event(PERF_COUNT_HW_BRANCH_MISSES), user_work));
#endif
}

static int general_counters(void)
{
	if (target_is("armv6") || target_is("i386"))
		return 2;
	return target_is("x86_64-intel") || target_is("x86_64-6.12") ? 4 : 6;
}

/* Adds events to a group until the kernel refuses one, as it does when the PMU is full. */
TEST(every_general_counter_counts)
{
	struct perf_event_attr attr = BRANCHES;
	int events[MAX_COUNTERS], members = 1;

	/* ARM's driver leaves a disabled leader out when it checks that a group fits. */
	attr.disabled = 0;
	events[0] = open_event(attr);
	while (members < MAX_COUNTERS && (events[members] = try_open(attr, 0, events[0])) >= 0)
		members++;
	EXPECT_EQ(general_counters(), members);

	ioctl(events[0], PERF_EVENT_IOC_DISABLE, 0);
	ioctl(events[0], PERF_EVENT_IOC_RESET, PERF_IOC_FLAG_GROUP);
	run_with(events[0], user_work);
	while (members--)
		EXPECT_NEAR(WORK / 2, read_count(events[members]), 3);
}

TEST(a_sleeping_cpu_counts_nothing)
{
	int event = try_open(CYCLES, -1, -1);

	ASSERT_GE(event, 0);
	run_with(event, sleep_a_while);
	EXPECT_LT(read_count(event), 20000000);
}

static void mixed_work(void)
{
	static char block[65536];
	int zero = open("/dev/zero", O_RDONLY);

	for (int round = 0; round < 100; round++) {
		spin_branching(WORK / 100);
		if (read(zero, block, sizeof(block)) < 0)
			err(1, "/dev/zero");
	}
	close(zero);
}

TEST(filters_part_user_from_kernel)
{
	struct perf_event_attr user = INSTRUCTIONS, kernel = INSTRUCTIONS;
	long long all;

	if (target_is("armv6"))
		SKIP(return, "the ARM1176 has no filter");
	user.exclude_kernel = 1;
	kernel.exclude_user = 1;
	mixed_work();	/* once in advance, so that no page fault is counted */
	all = count(INSTRUCTIONS, mixed_work);

	EXPECT_GT(all, WORK + WORK / 20);
	EXPECT_NEAR(WORK, count(user, mixed_work), 1);
	EXPECT_NEAR(all, WORK + count(kernel, mixed_work), 3);
}

#if defined(__arm__) || defined(__aarch64__)
TEST(sleep_wipes_the_registers_on_request)
{
	int event = try_open(CYCLES, -1, -1);
	long long before;

	ASSERT_GE(event, 0);
	ioctl(event, PERF_EVENT_IOC_ENABLE, 0);
	set_switch("wipe", 1);
	sleep_a_while();
	set_switch("wipe", 0);

	before = read_count(event);
	user_work();
	EXPECT_EQ(before, read_count(event));
	close(event);
	EXPECT_NEAR(2 * WORK, count(CYCLES, user_work), 3);
}
#else
#define RETIRED		0xc0
#define UNIT_MASK(mask)	((mask) << 8)
#define EDGE		(1 << 18)
#define INVERT		(1 << 23)
#define THRESHOLD(n)	((n) << 24)

static long long count_raw(__u64 config)
{
	struct perf_event_attr attr = hardware_event(config);

	attr.type = PERF_TYPE_RAW;
	return count(attr, user_work);
}

/* In the model, one instruction retires in every second cycle, and never two in one. */
TEST(masks_qualify_an_event)
{
	EXPECT_EQ(0, count_raw(RETIRED | UNIT_MASK(0x40)));
	EXPECT_EQ(0, count_raw(RETIRED | THRESHOLD(2)));
	EXPECT_NEAR(2 * WORK, count_raw(RETIRED | THRESHOLD(2) | INVERT), 3);
	EXPECT_NEAR(WORK, count_raw(RETIRED | THRESHOLD(1) | INVERT), 3);
	EXPECT_NEAR(WORK, count_raw(RETIRED | THRESHOLD(1) | EDGE), 3);
	EXPECT_EQ(0, count_raw(RETIRED | THRESHOLD(2) | INVERT | EDGE));
}

TEST(intels_reference_clocks_run)
{
	if (!target_is("x86_64-intel"))
		SKIP(return, "the model has no fixed counters");
	EXPECT_NEAR(2 * WORK, count(hardware_event(PERF_COUNT_HW_REF_CPU_CYCLES), user_work), 3);
	EXPECT_NEAR(2 * WORK / 10, count(hardware_event(PERF_COUNT_HW_BUS_CYCLES), user_work), 3);
}
#endif

TEST_HARNESS_MAIN
