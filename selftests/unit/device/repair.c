// SPDX-License-Identifier: GPL-2.0
/* Repairing the damaged tails that a power cut can leave in a recording. */
#include <fcntl.h>

#include "kselftest_harness.h"

#include "tools/common/record_build.h"
#include "tools/device/os/files.h"
#include "tools/device/session/repair.h"

#define SAMPLES		400
#define DUMPED		100
#define END_OF(count)	((off_t)(16 + (count) * sizeof(struct op_sample_record)))

FIXTURE(cut) {
	char path[32];
	int dir, data, mark;
};

FIXTURE_SETUP(cut)
{
	const struct op_stream_header start = { OP_STREAM_MAGIC, sizeof(start) };
	struct op_sample_record sample = { .header = { PERF_RECORD_SAMPLE, 0, sizeof(sample) } };

	strcpy(self->path, "cut.XXXXXX");
	self->dir = open_dir(AT_FDCWD, mkdtemp(self->path));
	self->data = create_file(self->dir, OP_RECORDING_FILE, 0600);
	self->mark = repair_mark_create(self->dir, OP_RECORDING_FILE);
	ASSERT_LE(0, self->mark);
	write_fully(self->data, &start, sizeof(start));
	for (int i = 0; i < SAMPLES; i++)
		write_fully(self->data, &sample, sizeof(sample));
	repair_mark_advance(self->mark, END_OF(DUMPED));
}

FIXTURE_TEARDOWN(cut)
{
	remove_tree(AT_FDCWD, self->path);
}

static void fill(int fd, off_t start, size_t size, int byte)
{
	static char block[8192];

	lseek(fd, start, SEEK_SET);
	write_fully(fd, memset(block, byte, size), size);
}

/* Repairs, and returns how many samples precede the note that ends the file, or -1. */
static int samples_left(int dir, int fd)
{
	union record_buffer last;
	ssize_t got;
	int count = 0;

	if (!repair_recording(dir, OP_RECORDING_FILE) || repair_recording(dir, OP_RECORDING_FILE))
		return -1;
	while ((got = pread(fd, &last, sizeof(last), END_OF(count))) > 0 &&
	       last.header.type == PERF_RECORD_SAMPLE)
		count++;
	return got == last.header.size && strstr(last.note.text, "ends early") ? count : -1;
}

TEST_F(cut, whole_records_stay)
{
	EXPECT_EQ(SAMPLES, samples_left(self->dir, self->data));
}

TEST_F(cut, torn_record_goes)
{
	ASSERT_EQ(0, ftruncate(self->data, END_OF(300) + 16));
	EXPECT_EQ(300, samples_left(self->dir, self->data));
}

TEST_F(cut, zeros_take_the_record_that_they_begin_in)
{
	fill(self->data, END_OF(300) + 16, 8192, 0);
	EXPECT_EQ(300, samples_left(self->dir, self->data));
}

TEST_F(cut, junk_ends_it_though_records_follow)
{
	fill(self->data, END_OF(200) + 16, 4096, 0x58);
	EXPECT_EQ(200, samples_left(self->dir, self->data));
}

TEST_F(cut, nothing_of_a_dump_goes)
{
	fill(self->data, END_OF(DUMPED), 8192, 0);
	EXPECT_EQ(DUMPED, samples_left(self->dir, self->data));
}

TEST_F(cut, garbled_mark_loses_nothing)
{
	fill(self->mark, 0, 20, 0);
	EXPECT_EQ(SAMPLES, samples_left(self->dir, self->data));
}

TEST_F(cut, another_file_of_that_name_is_left_alone)
{
	fill(self->data, 0, 8192, 'x');
	EXPECT_FALSE(repair_recording(self->dir, OP_RECORDING_FILE));
	EXPECT_EQ(END_OF(SAMPLES), lseek(self->data, 0, SEEK_END));
}

TEST_F(cut, live_recording_is_left_alone)
{
	pid_t other = fork();
	int status;

	if (!other)
		_exit(repair_recording(self->dir, OP_RECORDING_FILE));
	waitpid(other, &status, 0);
	EXPECT_EQ(0, status);
	EXPECT_EQ(END_OF(SAMPLES), lseek(self->data, 0, SEEK_END));
}

TEST_HARNESS_MAIN
