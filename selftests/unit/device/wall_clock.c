// SPDX-License-Identifier: GPL-2.0
/* Placing file timestamps in time, on a wall clock that the test steps. */
#include "kselftest_harness.h"

#include "tools/device/os/clock.h"
#include "tools/device/os/wall_clock.h"

#define HOUR	3600

static time_t uptime = 100, offset = 1000000;

int __wrap_clock_gettime(clockid_t clock, struct timespec *now)
{
	*now = (struct timespec){ .tv_sec = uptime + (clock == CLOCK_REALTIME ? offset : 0) };
	return 0;
}

/* Returns the timestamp of a file that is written now, and lets a second pass. */
static struct timespec write_file(void)
{
	struct timespec stamp = { .tv_sec = uptime + offset };

	uptime++;
	return stamp;
}

FIXTURE(clock) { };
FIXTURE_SETUP(clock) { }
FIXTURE_TEARDOWN(clock) { }
FIXTURE_VARIANT(clock) { time_t step; };
FIXTURE_VARIANT_ADD(clock, steady) { 0 };
FIXTURE_VARIANT_ADD(clock, forward) { HOUR };
FIXTURE_VARIANT_ADD(clock, backward) { -HOUR };

TEST_F(clock, a_step_changes_no_answer)
{
	struct timespec old, before_step, after_step;
	uint64_t mapped;

	wall_clock_watch();
	old = write_file();
	mapped = now_ns();
	uptime++;
	before_step = write_file();
	offset += variant->step;
	after_step = write_file();
	EXPECT_FALSE(stamped_after(old, mapped));
	EXPECT_TRUE(stamped_after(before_step, mapped));
	EXPECT_TRUE(stamped_after(after_step, mapped));

	/* Some hours later, the clock has passed through these timestamps, on either offset. */
	mapped = now_ns() + 2 * HOUR * NS_PER_SECOND;
	uptime += 3 * HOUR;
	EXPECT_FALSE(stamped_after(before_step, mapped));
	EXPECT_FALSE(stamped_after(after_step, mapped));
}

/* A board that boots in 1970 has a root file system full of such files. */
TEST(a_file_from_the_future_is_old)
{
	EXPECT_FALSE(stamped_after((struct timespec){ .tv_sec = offset + HOUR }, 1));
}

TEST_HARNESS_MAIN
