// SPDX-License-Identifier: GPL-2.0
/* Our Zstandard encoder, against libzstd's decoder and our own. */
#include <zstd.h>

#include "kselftest_harness.h"

#include "tools/common/zstd_decode.h"
#include "tools/common/zstd_frame.h"

static uint8_t input[ZSTD_FRAME_MAX_INPUT], output[ZSTD_FRAME_MAX_INPUT];
static uint8_t frame[ZSTD_FRAME_MAX_INPUT + ZSTD_FRAME_OVERHEAD];

/* Of every order of magnitude, so that each length and offset code comes up. */
static size_t any_size(unsigned int max_bits)
{
	return random() % (1L << random() % (max_bits + 1)) + 1;
}

static void fill_input(size_t size)
{
	unsigned int literal_bits = random() % 18, match_bits = random() % 18;

	for (size_t at = 0; at < size;) {
		size_t offset = (any_size(17) + 7) / 8 * 8;

		for (size_t count = any_size(literal_bits) - 1; count && at < size; count--)
			input[at++] = random();
		for (size_t count = any_size(match_bits); count && at < size; count--, at++)
			input[at] = offset <= at ? input[at - offset] : 0;
	}
}

TEST(whatever_goes_in_comes_out)
{
	srandom(1);
	for (int i = 0; i < 400; i++) {
		size_t size = i % 4 ? any_size(17) : sizeof(input), packed;

		fill_input(size);
		packed = zstd_frame_encode(frame, sizeof(frame), input, size);
		ASSERT_EQ(0, packed % 8);
		ASSERT_GE(size + ZSTD_FRAME_OVERHEAD, packed);
		ASSERT_EQ(size, ZSTD_decompress(output, sizeof(output), frame, packed));
		ASSERT_EQ(0, memcmp(input, output, size));
		memset(output, 0xff, size);
		ASSERT_EQ(size, zstd_frame_decode(output, size, frame, packed));
		ASSERT_EQ(0, memcmp(input, output, size));
	}
}

TEST(a_damaged_frame_is_refused_or_read_as_libzstd_reads_it)
{
	const size_t size = 2048;
	uint8_t *theirs = output + size;
	int refused = 0;

	srandom(2);
	for (int i = 0; i < 2000; i++) {
		size_t packed, first_block;

		fill_input(size);
		packed = zstd_frame_encode(frame, sizeof(frame), input, size);
		first_block = (frame[9] | frame[10] << 8) >> 3;
		frame[12 + random() % first_block] ^= 1 << random() % 8;
		if (zstd_frame_decode(output, size, frame, packed) < 0) {
			refused++;
			continue;
		}
		ASSERT_EQ(size, ZSTD_decompress(theirs, size, frame, packed));
		ASSERT_EQ(0, memcmp(theirs, output, size));
	}
	EXPECT_LT(100, refused);
}

TEST(a_frame_stays_within_its_room)
{
	for (size_t at = 0; at < sizeof(input); at++)
		input[at] = random();
	frame[1000] = 1;
	EXPECT_EQ(0, zstd_frame_encode(frame, 1000, input, sizeof(input)));
	EXPECT_NE(0, zstd_frame_encode(frame, 1000, input, 1000 - ZSTD_FRAME_OVERHEAD));
	EXPECT_EQ(1, frame[1000]);
}

TEST(zeros_in_a_frame_are_noticed)
{
	size_t packed;

	for (size_t at = 0; at < sizeof(input); at++)
		input[at] = at % 32 < 4 ? random() : 0;
	packed = zstd_frame_encode(frame, sizeof(frame), input, sizeof(input));
	EXPECT_GT(sizeof(input) / 2, packed);
	EXPECT_TRUE(zstd_frame_looks_whole(frame, packed));
	memset(frame + 1000, 0, 512);
	EXPECT_FALSE(zstd_frame_looks_whole(frame, packed));
	packed = zstd_frame_encode(frame, sizeof(frame), input, sizeof(input));
	memset(frame + packed - 8, 0, 8);
	EXPECT_FALSE(zstd_frame_looks_whole(frame, packed));
}

TEST_HARNESS_MAIN
