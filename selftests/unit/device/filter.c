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
	free(filter);
}

TEST(more_forks_than_the_list_holds)
{
	struct filter *filter = filter_by_process(10);

	for (uint32_t pid = 12; pid < 20000; pid++)
		see_fork(filter, pid - 2, pid, pid);
	EXPECT_TRUE(filter_keeps(filter, 19998, 20000));
	EXPECT_FALSE(filter_keeps(filter, 19999, 20000));
	free(filter);
}

TEST_HARNESS_MAIN
