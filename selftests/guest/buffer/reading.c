// SPDX-License-Identifier: GPL-2.0
/* Tests when a reader of the file "buffer" wakes up, and what its reads return. */
#include <signal.h>

#include "selftests/guest/buffer/capture.h"

TEST_F(buffer, has_one_reader)
{
	open_buffer(0);
	EXPECT_EQ(-1, open("buffer", O_RDONLY));
	EXPECT_EQ(EBUSY, errno);
	close(capture.fd);
	EXPECT_LE(0, open("buffer", O_RDONLY));
}

TEST_F(buffer, any_read_size)
{
	static const size_t sizes[] = { 1, 7, 48, 4097, 1 << 20 };

	open_buffer(0);
	for (size_t i = 0; i < ARRAY_SIZE(sizes); i++) {
		run_for(10);
		ASSERT_EQ(0, drain(sizes[i]));
		EXPECT_EVERY_SAMPLE(9 * (i + 1));
	}
}

TEST_F(buffer, an_empty_or_failed_read_loses_nothing)
{
	void *volatile nowhere = NULL;

	open_buffer(0);
	run_for(10);
	EXPECT_EQ(0, read(capture.fd, capture.bytes, 0));
	EXPECT_EQ(-1, read(capture.fd, nowhere, 4096));
	EXPECT_EQ(EFAULT, errno);
	ASSERT_EQ(0, drain(ANY_SIZE));
	EXPECT_EVERY_SAMPLE(9);
}

TEST_F(buffer, nonblocking_and_poll)
{
	open_buffer(O_NONBLOCK);
	EXPECT_EQ(EAGAIN, drain(ANY_SIZE));
	EXPECT_FALSE(readable(capture.fd, 1000));

	control("enable", "1");
	spin(10 * MILLION);
	EXPECT_TRUE(readable(capture.fd, 2000));
	EXPECT_EQ(EAGAIN, drain(ANY_SIZE));

	control("enable", "0");
	EXPECT_TRUE(readable(capture.fd, 0));
	EXPECT_EQ(0, drain(ANY_SIZE));
	EXPECT_EVERY_SAMPLE(9);
}

TEST_F(buffer, end_of_file_once_for_each_stop)
{
	open_buffer(O_NONBLOCK);
	for (int run = 1; run <= 3; run++) {
		run_for(10);
		EXPECT_EQ(0, drain(ANY_SIZE));
		control("enable", "0");
		EXPECT_EQ(EAGAIN, drain(ANY_SIZE));
		EXPECT_FALSE(readable(capture.fd, 0));
		EXPECT_EVERY_SAMPLE(9 * run);
	}
}

TEST_F(buffer, waits_for_a_start)
{
	open_buffer(0);
	if (!fork()) {
		close(capture.fd);
		sleep(2);
		run_for(10);
		_exit(0);
	}
	ASSERT_EQ(0, drain(ANY_SIZE));
	EXPECT_EVERY_SAMPLE(9);
}

static void ignore(int signal)
{
}

TEST_F(buffer, a_signal_ends_the_wait)
{
	const struct sigaction action = { .sa_handler = ignore };

	open_buffer(0);
	ASSERT_EQ(0, sigaction(SIGALRM, &action, NULL));
	alarm(1);
	EXPECT_EQ(EINTR, drain(ANY_SIZE));
}

TEST_F(buffer, dump_makes_everything_readable)
{
	unsigned long taken;

	open_buffer(O_NONBLOCK);
	control("enable", "1");
	ASSERT_EQ(EAGAIN, drain(ANY_SIZE));
	spin(10 * MILLION);
	taken = received();
	control("dump", "anything");
	EXPECT_TRUE(readable(capture.fd, 0));
	ASSERT_EQ(EAGAIN, drain(ANY_SIZE));
	EXPECT_EQ(1, whole_streams());
	EXPECT_LE(9, taken);
	EXPECT_LE(taken, capture.streams[0].samples);
	EXPECT_STREQ("1\n", get("enable"));
}

/* Returns how many samples had been taken when the buffer became readable. */
static unsigned long fill_at_wakeup(const char *watershed)
{
	unsigned long before;

	control("buffer_watershed", watershed);
	open_buffer(O_NONBLOCK);
	control("enable", "1");
	drain(ANY_SIZE);
	before = received();
	while (!readable(capture.fd, 0))
		spin(MILLION / 2);
	before = received() - before;
	control("enable", "0");
	drain(ANY_SIZE);
	close(capture.fd);
	return before;
}

TEST_F(buffer, the_watershed_sets_the_wakeup)
{
	unsigned long early, late;

	control("cpu_buffer_size", "128");
	early = fill_at_wakeup("98304");
	late = fill_at_wakeup("32768");
	/*
	 * The reader should wake when the ring is a quarter full, and three quarters full. The
	 * bounds allow for a ring that was rounded up from 128 samples.
	 */
	EXPECT_LE(28, early);
	EXPECT_GE(70, early);
	EXPECT_LE(early * 5 / 2, late);
	EXPECT_GE(early * 7 / 2, late);
	EXPECT_EQ(0, get_number("stats/cpu0/sample_lost_overflow"));
}

TEST_HARNESS_MAIN
