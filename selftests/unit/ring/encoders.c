// SPDX-License-Identifier: GPL-2.0
/* Checks that each encoder writes exactly the size that it states, and leaves no old byte. */
#include <linux/kernel.h>

#include "driver/buffer/encode.h"
#include "kselftest_harness.h"

#define STALE	0xa5

static const struct op_origin origin = { .pid = 1, .tid = 2, .cpu = 3, .time = 4 };

/* Allocates the exact size, so that AddressSanitizer catches a write past the record. */
static void *stale_memory(size_t size)
{
	return memset(malloc(size), STALE, size);
}

static const char *name_of_length(size_t length)
{
	static char name[PATH_MAX];

	memset(name, 'a' + (int)(length % 26), length);
	name[length] = '\0';
	return name;
}

static bool is_sound(const void *record, size_t size)
{
	const struct perf_event_header *header = record;

	return size % sizeof(u64) == 0 && header->size == size && !memchr(record, STALE, size);
}

static bool ends_with_origin(const void *record, size_t size)
{
	const struct op_sample_id *id = record + size - sizeof(*id);

	return id->pid == origin.pid && id->tid == origin.tid && id->cpu == origin.cpu &&
	       id->time == origin.time;
}

TEST(mappings_with_names_of_every_length)
{
	for (size_t length = 0; length < PATH_MAX; length++) {
		struct op_mapping mapping = {
			.name = name_of_length(length),
			.build_id = (const u8 *)"0123456789abcdefghij",
			.build_id_size = length % (OP_BUILD_ID_MAX + 1),
		};
		size_t size = op_mmap2_size(&mapping);
		struct op_mmap2_record *record = stale_memory(size);

		op_encode_mmap2(record, &origin, &mapping);
		EXPECT_LE(size, OP_MAX_SIDEBAND_RECORD);
		EXPECT_TRUE(is_sound(record, size) && ends_with_origin(record, size));
		EXPECT_STREQ(record->name, mapping.name);
		EXPECT_EQ(!!(record->header.misc & PERF_RECORD_MISC_MMAP_BUILD_ID),
			  !!mapping.build_id_size);
		free(record);
	}
}

TEST(names_of_tasks)
{
	for (size_t length = 0; length < 16; length++) {
		const char *name = name_of_length(length);
		size_t size = op_comm_size(name);
		struct op_comm_record *record = stale_memory(size);

		op_encode_comm(record, &origin, name, length & 1);
		EXPECT_TRUE(is_sound(record, size) && ends_with_origin(record, size));
		EXPECT_STREQ(record->name, name);
		free(record);
	}
}

TEST(notes)
{
	for (size_t length = 0; length < 300; length++) {
		const char *value = name_of_length(length);
		size_t size = op_note_size("key", value);
		struct op_note_record *record = stale_memory(size);

		op_encode_note(record, "key", value);
		EXPECT_TRUE(is_sound(record, size));
		EXPECT_EQ(strncmp(record->text, "key=", 4), 0);
		EXPECT_STREQ(record->text + 4, value);
		free(record);
	}
}

#define EXPECT_ENCODED(type, call) do {						\
	struct type *record = stale_memory(sizeof(*record));			\
										\
	call;									\
	EXPECT_TRUE(is_sound(record, sizeof(*record)));				\
	EXPECT_TRUE(ends_with_origin(record, sizeof(*record)));			\
	free(record);								\
} while (0)

TEST(records_of_one_size)
{
	EXPECT_ENCODED(op_task_record, op_encode_task(record, PERF_RECORD_FORK, &origin, 5, 6));
	EXPECT_ENCODED(op_lost_record, op_encode_lost(record, &origin, 0, 7));
	EXPECT_ENCODED(op_lost_samples_record, op_encode_lost_samples(record, &origin, 1, 7));
	EXPECT_ENCODED(op_throttle_record,
		       op_encode_throttle(record, PERF_RECORD_THROTTLE, &origin, 1));
}

TEST_HARNESS_MAIN
