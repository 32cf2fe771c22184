// SPDX-License-Identifier: GPL-2.0
/* How value files read and parse numbers. */
#include "kselftest_harness.h"
#include "selftests/guest/fs.h"

static const char * const value_files[] = {
	"0/count", "1/event", "1/unit_mask", "buffer_size", "buffer_watershed",
	"cpu_buffer_size", "backtrace_depth", "stack_size", "table_unwind", "frequency",
};

FIXTURE(numbers) {};

FIXTURE_SETUP(numbers)
{
	mount_fresh();
}

FIXTURE_TEARDOWN(numbers)
{
	leave_fs();
}

TEST_F(numbers, every_spelling_is_taken)
{
	static const char * const spellings[] = {
		"200", "200\n", "200\r\n", "  200 ", "\t200\t\n", "\n200", "0xc8", "0XC8\n", "0310",
	};

	for (size_t i = 0; i < ARRAY_SIZE(value_files); i++) {
		for (size_t j = 0; j < ARRAY_SIZE(spellings); j++) {
			ASSERT_EQ(0, put(value_files[i], "128"));
			EXPECT_EQ(0, put(value_files[i], spellings[j]))
				TH_LOG("'%s' to %s", spellings[j], value_files[i]);
			EXPECT_STREQ("200\n", get(value_files[i]));
		}
	}
}

TEST_F(numbers, bad_ones_keep_the_old_value)
{
	static const struct {
		const char *text;
		int error;
	} bad[] = {
		{ "junk", EINVAL }, { "12junk", EINVAL }, { "1 2", EINVAL }, { "1.5", EINVAL },
		{ "-5", EINVAL }, { "+5", EINVAL }, { " +5", EINVAL }, { "0x", EINVAL },
		{ "08", EINVAL }, { "\n", EINVAL }, { " ", EINVAL },
		{ "18446744073709551616", ERANGE }, { "0x10000000000000000", ERANGE },
	};

	for (size_t i = 0; i < ARRAY_SIZE(value_files); i++) {
		ASSERT_EQ(0, put(value_files[i], "128"));
		for (size_t j = 0; j < ARRAY_SIZE(bad); j++) {
			EXPECT_EQ(bad[j].error, put(value_files[i], bad[j].text))
				TH_LOG("'%s' to %s", bad[j].text, value_files[i]);
			EXPECT_STREQ("128\n", get(value_files[i]));
		}
	}
}

TEST_F(numbers, odd_writes_keep_the_old_value)
{
	int fd = open("0/count", O_WRONLY);
	char long_text[4096];
	void *volatile nowhere = NULL;

	memset(long_text, '1', sizeof(long_text));
	ASSERT_EQ(0, put("0/count", "128"));
	EXPECT_EQ(EINVAL, put_bytes("0/count", "12\0x", 4));
	EXPECT_NE(0, put_bytes("0/count", long_text, sizeof(long_text)));
	EXPECT_EQ(0, put("0/count", ""));
	EXPECT_EQ(-1, write(fd, nowhere, 2));
	EXPECT_EQ(EFAULT, errno);
	EXPECT_EQ(-1, pwrite(fd, "5", 1, 1));
	EXPECT_EQ(EINVAL, errno);
	EXPECT_STREQ("128\n", get("0/count"));
}

TEST_F(numbers, junk_does_not_start_sampling)
{
	EXPECT_EQ(EINVAL, put("enable", "yes"));
	EXPECT_STREQ("0\n", get("enable"));
}

TEST_F(numbers, one_descriptor_takes_many_writes)
{
	int fd = open("0/count", O_WRONLY);

	EXPECT_EQ(3, write(fd, "111", 3));
	EXPECT_EQ(2, write(fd, "22", 2));
	EXPECT_STREQ("22\n", get("0/count"));
}

TEST_F(numbers, reads_follow_the_offset)
{
	int fd = open("buffer_size", O_RDONLY);
	char text[16] = "";
	size_t length = 0;

	while (length < sizeof(text) - 1 && read(fd, text + length, 1) == 1)
		length++;
	EXPECT_STREQ("131072\n", text);
}

TEST_F(numbers, one_reading_gives_one_value)
{
	for (size_t i = 0; i < ARRAY_SIZE(value_files); i++) {
		int fd = open(value_files[i], O_RDONLY);
		char text[16] = "";

		ASSERT_EQ(0, put(value_files[i], "199"));
		ASSERT_EQ(1, read(fd, text, 1));
		ASSERT_EQ(0, put(value_files[i], "2000"));
		EXPECT_EQ(3, read(fd, text + 1, sizeof(text) - 2));
		EXPECT_EQ(0, read(fd, text, 1));
		EXPECT_STREQ("199\n", text);

		/* A program that polls one descriptor gets the new value at offset 0. */
		EXPECT_EQ(5, pread(fd, text, sizeof(text) - 1, 0));
		EXPECT_STREQ("2000\n", text);
		close(fd);
	}
}

TEST_F(numbers, a_first_read_may_begin_at_any_offset)
{
	char text[16] = "";

	EXPECT_EQ(4, pread(open("buffer_size", O_RDONLY), text, sizeof(text) - 1, 3));
	EXPECT_STREQ("072\n", text);
}

TEST_F(numbers, reports_cannot_be_written)
{
	static const char * const reports[] = {
		"cpu_type", "pointer_size", "active_backend", "status", "buffer",
		"stats/cpu0/sample_received", "stats/event_lost_overflow",
	};

	for (size_t i = 0; i < ARRAY_SIZE(reports); i++) {
		ASSERT_EQ(0, access(reports[i], F_OK));
		EXPECT_NE(0, put(reports[i], "1"))
			TH_LOG("%s took a write", reports[i]);
	}
}

TEST_HARNESS_MAIN
