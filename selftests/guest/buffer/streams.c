// SPDX-License-Identifier: GPL-2.0
/* Tests where streams begin and end. Every open of the file "buffer" must read a complete one. */
#include "selftests/guest/buffer/capture.h"

TEST_F(buffer, samples_wait_for_a_reader)
{
	run_for(10);
	open_buffer(0);
	ASSERT_EQ(0, drain(ANY_SIZE));
	EXPECT_EVERY_SAMPLE(9);
}

TEST_F(buffer, a_late_reader_joins_the_run)
{
	control("enable", "1");
	spin(10 * MILLION);
	open_buffer(0);
	spin(10 * MILLION);
	control("enable", "0");
	ASSERT_EQ(0, drain(ANY_SIZE));
	EXPECT_EVERY_SAMPLE(19);
}

TEST_F(buffer, closing_stops_sampling)
{
	unsigned long taken;

	open_buffer(0);
	control("enable", "1");
	spin(10 * MILLION);
	close(capture.fd);
	EXPECT_STREQ("0\n", get("enable"));
	taken = received();
	spin(10 * MILLION);
	EXPECT_LE(9, taken);
	EXPECT_EQ(taken, received());
}

TEST_F(buffer, reopening_after_a_partial_read)
{
	size_t whole, cuts[3];

	run_for(100);
	open_buffer(0);
	ASSERT_EQ(0, drain(ANY_SIZE));
	whole = capture.size;
	close(capture.fd);

	/*
	 * Stop reading inside the header, inside the records that describe the run, and inside a
	 * sample.
	 */
	cuts[0] = 5;
	cuts[1] = 301;
	cuts[2] = whole - 50 * sizeof(struct op_sample_record) - 3;
	for (size_t i = 0; i < ARRAY_SIZE(cuts); i++) {
		run_for(100);
		open_buffer(0);
		for (size_t done = 0; done < cuts[i]; done++)
			ASSERT_EQ(1, read(capture.fd, capture.bytes, 1));
		close(capture.fd);

		open_buffer(O_NONBLOCK);
		EXPECT_EQ(0, drain(ANY_SIZE));
		EXPECT_EQ(1, whole_streams())
			TH_LOG("after %zu bytes", cuts[i]);
		EXPECT_LE(i == 2 ? 25 : received(), capture.streams[0].samples);
		close(capture.fd);
	}
}

TEST_F(buffer, a_drained_stream_is_not_read_again)
{
	open_buffer(0);
	run_for(30);
	ASSERT_EQ(0, drain(ANY_SIZE));
	close(capture.fd);

	open_buffer(O_NONBLOCK);
	EXPECT_EQ(EAGAIN, drain(ANY_SIZE));
	run_for(10);
	ASSERT_EQ(0, drain(ANY_SIZE));
	EXPECT_EVERY_SAMPLE(9);
	EXPECT_GT(30, received());
}

TEST_F(buffer, a_start_without_a_reader_says_what_it_drops)
{
	run_for(50);
	EXPECT_EQ(NULL, strcasestr(get("status"), "unread"));
	run_for(10);
	EXPECT_NE(NULL, strcasestr(get("status"), "unread"));
	EXPECT_GT(50, received());

	open_buffer(0);
	ASSERT_EQ(0, drain(ANY_SIZE));
	EXPECT_EVERY_SAMPLE(9);
}

TEST_F(buffer, each_start_takes_the_settings)
{
	unsigned long first;

	open_buffer(0);
	run_for(10);
	ASSERT_EQ(0, drain(ANY_SIZE));
	first = received();
	control("0/count", "8000000");
	control("cpu_buffer_size", "1024");
	run_for(40);
	ASSERT_EQ(0, drain(ANY_SIZE));
	EXPECT_EVERY_SAMPLE(first + 9);
	EXPECT_EQ(2, capture.streams[0].events);
}

TEST_F(buffer, restart_begins_a_stream_and_loses_nothing)
{
	open_buffer(0);
	control("enable", "1");
	spin(20 * MILLION);
	/* Restart while the reader is in the middle of a record. */
	control("dump", "1");
	ASSERT_EQ(21, read(capture.fd, capture.bytes, 21));
	capture.size = 21;
	control("restart", "1");
	EXPECT_STREQ("1\n", get("enable"));

	fcntl(capture.fd, F_SETFL, O_NONBLOCK);
	ASSERT_EQ(EAGAIN, drain(ANY_SIZE));
	spin(40 * MILLION);
	control("enable", "0");
	ASSERT_EQ(0, drain(ANY_SIZE));

	ASSERT_EQ(2, whole_streams());
	EXPECT_LE(19, capture.streams[0].samples);
	EXPECT_LE(39, capture.streams[1].samples);
	EXPECT_EQ(received(), capture.streams[0].samples + capture.streams[1].samples);
}

/*
 * A run's rings, here over 16 MiB, stay queued until they are read. With a reader that reads
 * nothing, starts must be refused before they use up the memory.
 */
TEST_F(buffer, starts_cannot_pile_up_before_an_idle_reader)
{
	int runs = 0, error;

	open_buffer(O_NONBLOCK);
	do {
		control("cpu_buffer_size", runs % 2 ? "300000" : "600000");
		error = put("enable", "1");
		spin(2 * MILLION);
		control("enable", "0");
	} while (!error && ++runs < 20);
	EXPECT_EQ(ENOBUFS, error);
	EXPECT_EQ(ENOBUFS, put("restart", "1"));

	while (drain(ANY_SIZE) == 0)
		;
	EXPECT_EVERY_SAMPLE(runs);
	EXPECT_EQ(0, put("enable", "1"));
}

TEST_HARNESS_MAIN
