// SPDX-License-Identifier: GPL-2.0
/* The process filter, given records out of order as the module gives them. */
#include "kselftest_harness.h"

#include "tools/device/stages/filter.h"

static void see_fork(struct filter *filter, uint32_t parent, uint32_t child, uint64_t time)
{
	struct op_task_record record = {
		.header = { .type = PERF_RECORD_FORK, .size = sizeof(record) },
		.pid = child, .tid = child, .ppid = parent, .ptid = parent, .time = time,
	};

	filter_observe(filter, &record.header);
}

TEST(grandchild_comes_before_child_and_its_pid_is_reused)
{
	struct filter *filter = filter_by_process(10);

	see_fork(filter, 11, 12, 200);
	see_fork(filter, 1, 12, 300);
	see_fork(filter, 10, 11, 100);
	EXPECT_TRUE(filter_keeps(filter, 12, 250));
	EXPECT_FALSE(filter_keeps(filter, 12, 350));
	EXPECT_FALSE(filter_keeps(filter, 1, 350));
	filter_free(filter);
}

static void end_rounds(struct filter *filter, int count)
{
	const struct perf_event_header end = { OP_RECORD_FINISHED_ROUND, 0, sizeof(end) };

	while (count--)
		filter_observe(filter, &end);
}

/* Each CPU has its own ring, so all forks of one CPU can come before the first of the next. */
TEST(a_storm_of_forks_comes_before_the_fork_of_their_parent)
{
	struct filter *filter = filter_by_process(10);

	for (uint32_t pid = 100; pid < 20000; pid++)
		see_fork(filter, pid % 2 ? 1 : 11, pid, pid);
	EXPECT_FALSE(filter_keeps(filter, 100, 20000));
	see_fork(filter, 10, 11, 50);
	for (int pass = 0; pass < 2; pass++) {
		for (uint32_t pid = 100; pid < 20000; pid++)
			ASSERT_EQ(!(pid % 2), filter_keeps(filter, pid, 20000));
		end_rounds(filter, 10);
	}
	filter_free(filter);
}

/* In quadratic time, this would exceed the harness's time limit. */
TEST(two_long_lines_of_descendants)
{
	struct filter *filter = filter_by_process(10);

	for (uint32_t pid = 12; pid < 200000; pid++)
		see_fork(filter, pid - 2, pid, pid);
	end_rounds(filter, 10);
	EXPECT_TRUE(filter_keeps(filter, 199998, 200000));
	EXPECT_FALSE(filter_keeps(filter, 199999, 200000));
	filter_free(filter);
}

TEST_HARNESS_MAIN
