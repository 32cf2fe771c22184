/* SPDX-License-Identifier: GPL-2.0 */
/* Builds the records that the tools add to a recording. Text is truncated at RECORD_TEXT_MAX. */
#ifndef OPROFILE_COMMON_RECORD_BUILD_H
#define OPROFILE_COMMON_RECORD_BUILD_H

#include <stdint.h>

#include "driver/uapi/abi.h"
#include "tools/common/zstd_frame.h"

#define RECORD_TEXT_MAX	4096
/* perf's type for a Zstandard frame that holds other records. */
#define RECORD_COMPRESSED	81
#define RECORD_FRAME_MAX	65520
/* Records of this size fit into one frame even if they do not compress. */
#define RECORD_FRAME_SURE_INPUT	(RECORD_FRAME_MAX - ZSTD_FRAME_OVERHEAD)

union record_buffer {
	struct perf_event_header header;
	struct op_note_record note;
	struct op_comm_record comm;
	struct op_mmap2_record map;
	struct op_ksymbol_record symbol;
	struct {
		struct perf_event_header header;
		__u64 feature;
		__u32 count;
		char strings[RECORD_TEXT_MAX + 4];
	} list;
	struct {
		struct perf_event_header header;
		__u64 feature;
		__u32 version, method, level, ratio, unpacked_size;
	} compression;
	char bytes[sizeof(struct op_mmap2_record) + RECORD_TEXT_MAX + sizeof(struct op_sample_id)];
};

struct compressed_record {
	struct perf_event_header header;
	uint8_t frame[RECORD_FRAME_MAX];
};

void make_note(union record_buffer *record, const char *key, const char *value);
void make_command_line(union record_buffer *record, char *const *argv);
/* The feature record that announces compression. perf needs it before any compressed record. */
void make_compression(union record_buffer *record, uint32_t unpacked_size);
/* Compresses at most ZSTD_FRAME_MAX_INPUT bytes of whole records. False if one record is too small. */
bool make_compressed(struct compressed_record *record, const void *records, size_t size);
void make_round_end(union record_buffer *record);
void make_comm(union record_buffer *record, const struct op_sample_id *where, const char *name);
/* The caller still has to set the address range, and the file's device and inode. */
void make_mapping(union record_buffer *record, const struct op_sample_id *where, const char *name);
/* The caller still has to set the address range and the type. */
void make_kernel_symbol(union record_buffer *record, const struct op_sample_id *where,
			const char *name);

/* Returns the sample id that ends every record of a kernel-defined type except samples. */
static inline const struct op_sample_id *record_sample_id(const struct perf_event_header *record)
{
	return (const struct op_sample_id *)((const char *)record + record->size) - 1;
}

#endif /* OPROFILE_COMMON_RECORD_BUILD_H */
