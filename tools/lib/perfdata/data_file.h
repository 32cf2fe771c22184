/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The container: the headers of a perf.data in file or pipe mode, and its
 * records in the order written, with compression undone. For the reader.
 */
#ifndef OPROFILE_LIB_PERFDATA_DATA_FILE_H
#define OPROFILE_LIB_PERFDATA_DATA_FILE_H

#include <zstd.h>

#include "tools/lib/perfdata/record.h"
#include "tools/lib/perfdata/window.h"

/* Record types of other recorders, beside those of enum op_record_type. */
enum {
	OP_RECORD_LAST_KERNEL		= PERF_RECORD_AUX_OUTPUT_HW_ID,
	OP_RECORD_TRACING_DATA		= 66,
	OP_RECORD_AUXTRACE		= 71,
	OP_RECORD_COMPRESSED		= 81,
	OP_RECORD_COMPRESSED2		= 83,
	OP_RECORD_LAST_PERF		= 84,
	OP_RECORD_SIMPLEPERF		= 32768,
	OP_RECORD_SIMPLEPERF_KALLSYMS	= 32769,
	OP_RECORD_SIMPLEPERF_SPLIT	= 32772,
	OP_RECORD_SIMPLEPERF_SPLIT_END	= 32773,
	OP_RECORD_SIMPLEPERF_EVENT_ID	= 32774,
	OP_RECORD_LAST_SIMPLEPERF	= 32778,
};

struct op_data_file {
	struct op_recording *recording;
	struct op_error *error;
	struct op_window window;
	bool swap, pipe_mode;
	uint64_t header_size;		/* as the header states it */
	uint64_t data_end;		/* UINT64_MAX where the input's end is */
	uint64_t payload;		/* bytes outside the last record, to be skipped */

	ZSTD_DStream *zstd;
	ZSTD_inBuffer packed;		/* within the input's window */
	ZSTD_outBuffer unpacked;
	size_t unpacked_next;
	uint64_t packed_offset;
	bool unpacking;

	OP_VEC(uint8_t) pieces;		/* of a record that simpleperf split */
};

/* The file has its recording and error set. Close it after a failure too. */
int op_data_file_open(struct op_data_file *file, const char *path);
/* The same for a file of bare records that belongs with @first. */
int op_data_file_open_part(struct op_data_file *part, const struct op_data_file *first,
			   const char *path);
/* 1 for a record, which lasts until the next call; 0 at the end; -1 on error. */
int op_data_file_next(struct op_data_file *file, struct op_raw_record *raw);
void op_data_file_close(struct op_data_file *file);

/* These two set the error and return -1. */
int op_data_file_damaged(struct op_data_file *file, uint64_t offset, const char *what);
int op_data_file_over_limit(struct op_data_file *file, uint64_t offset, unsigned int limit,
			    const char *what);
/* -1 if what has been taken in, up to @offset, is more than a recording may hold. */
int op_data_file_check_limits(struct op_data_file *file, uint64_t offset);
/* The input ended early. Warns and returns 0, or returns -1 if a read failed. */
int op_data_file_truncated(struct op_data_file *file, uint64_t offset);

#endif /* OPROFILE_LIB_PERFDATA_DATA_FILE_H */
