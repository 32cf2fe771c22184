/* SPDX-License-Identifier: GPL-2.0 */
/*
 * One perf.data file, in file or pipe mode: gives its records in the order written,
 * decompressed but not yet decoded. Only the reader uses it.
 */
#ifndef OPROFILE_LIB_PERFDATA_DATA_FILE_H
#define OPROFILE_LIB_PERFDATA_DATA_FILE_H

#include <zstd.h>

#include "tools/lib/perfdata/record.h"
#include "tools/lib/perfdata/window.h"

/* Record types that perf and simpleperf write, beside those of enum op_record_type. */
enum {
	OP_RECORD_LAST_KERNEL		= PERF_RECORD_AUX_OUTPUT_HW_ID,
	OP_RECORD_TRACING_DATA		= 66,
	OP_RECORD_AUXTRACE		= 71,
	OP_RECORD_STAT			= 76,
	OP_RECORD_COMPRESSED		= 81,
	OP_RECORD_COMPRESSED2		= 83,
	OP_RECORD_LAST_PERF		= 84,
	OP_RECORD_SIMPLEPERF		= 32768,
	OP_RECORD_SIMPLEPERF_KALLSYMS	= 32769,
	OP_RECORD_SIMPLEPERF_SYMBOL	= 32771,
	OP_RECORD_SIMPLEPERF_SPLIT	= 32772,
	OP_RECORD_SIMPLEPERF_SPLIT_END	= 32773,
	OP_RECORD_SIMPLEPERF_EVENT_ID	= 32774,
	OP_RECORD_SIMPLEPERF_TRACING	= 32777,
	OP_RECORD_LAST_SIMPLEPERF	= 32778,
};

struct op_data_file {
	struct op_recording *recording;
	struct op_error *error;
	struct op_window window;
	bool swap, pipe_mode;
	uint64_t header_size;		/* as the header states it */
	uint64_t data_end;		/* of the records; UINT64_MAX if they run to EOF */
	uint64_t payload;		/* bytes that follow the last record, to be skipped */

	ZSTD_DStream *zstd;
	ZSTD_inBuffer packed;		/* points into the window */
	ZSTD_outBuffer unpacked;
	size_t unpacked_next;
	uint64_t packed_offset;
	bool unpacking;

	OP_VEC(uint8_t) pieces;		/* of a record that simpleperf split */
};

/* Whether these 8 bytes are those that a perf.data starts with. */
bool op_data_file_has_magic(const uint8_t *bytes);
/*
 * Opens @path and reads its magic. Set the recording and error of @file first, and
 * close it even after a failure. A file-mode file then needs op_file_header_read().
 */
int op_data_file_open(struct op_data_file *file, const char *path);
/* Opens a file of records without a header, which belongs to the recording of @first. */
int op_data_file_open_part(struct op_data_file *part, const struct op_data_file *first,
			   const char *path);
/* Returns 1 with a record that is valid until the next call, 0 at the end, or -1 on error. */
int op_data_file_next(struct op_data_file *file, struct op_raw_record *raw);
void op_data_file_close(struct op_data_file *file);

/*
 * A shortcut through op_data_file_next() for the usual case: a sample of up to @max_size bytes,
 * in our byte order and already in the window. Otherwise it consumes nothing, and returns false.
 */
static inline bool op_data_file_next_sample(struct op_data_file *file, size_t max_size,
					    struct op_raw_record *raw)
{
	struct op_window *window = &file->window;
	const uint8_t *record = window->buffer + window->next;
	size_t held = op_min(window->end - window->next, max_size);
	struct perf_event_header header;

	if (held < sizeof(header) || file->swap || file->unpacking || file->payload)
		return false;
	memcpy(&header, record, sizeof(header));
	if (header.type != PERF_RECORD_SAMPLE || header.size < sizeof(header) ||
	    header.size > held || window->offset + header.size > file->data_end)
		return false;
	*raw = (struct op_raw_record){
		.type = header.type, .misc = header.misc, .is_stored = true, .offset = window->offset,
		.body = { record + sizeof(header), header.size - sizeof(header) },
	};
	op_window_advance(window, header.size);
	return true;
}

/* These two set the error and return -1. */
int op_data_file_damaged(struct op_data_file *file, uint64_t offset, const char *what);
int op_data_file_over_limit(struct op_data_file *file, uint64_t offset, unsigned int limit,
			    const char *what);
/* Returns -1, with the error set, if the recording now has too many events or notes. */
int op_data_file_check_limits(struct op_data_file *file, uint64_t offset);
/*
 * Reports that the file ended early: adds a notice and returns 0. If the cause was a
 * failed read, sets the error and returns -1 instead.
 */
int op_data_file_truncated(struct op_data_file *file, uint64_t offset);

#endif /* OPROFILE_LIB_PERFDATA_DATA_FILE_H */
