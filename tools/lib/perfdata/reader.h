/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Reads any perf.data, from the module, perf or simpleperf, as a sequence of
 * decoded records. It is safe on any bytes, and its memory does not grow with
 * the number of samples. Most callers want profile.h, which adds the threads,
 * maps and symbols.
 */
#ifndef OPROFILE_LIB_PERFDATA_READER_H
#define OPROFILE_LIB_PERFDATA_READER_H

#include "tools/lib/perfdata/record.h"

struct op_reader;

/* Whether @path is a regular file that starts as a perf.data does, or perf's directory form. */
bool op_is_perf_data(const char *path);

/*
 * Opens @path, or standard input for "-"; returns NULL on failure. The reader fills
 * @recording, which the caller zeroes first and frees afterwards, and describes
 * failures in @error. Both must outlive the reader. Records come in time order, unless
 * @file_order is set.
 */
struct op_reader *op_reader_open(const char *path, bool file_order,
				 struct op_recording *recording, struct op_error *error);

/*
 * Gives the next record of a type that the kernel defines, or OP_RECORD_NEW_STREAM.
 * Records of other types only update the struct op_recording. Returns 1, or 0 at the
 * end, or -1 on error. A truncated recording ends normally, with a notice.
 */
int op_reader_next(struct op_reader *reader, struct op_record *record);

/* The fraction of the recording that has been read, from 0 to 1; negative for a pipe. */
double op_reader_progress(const struct op_reader *reader);

void op_reader_close(struct op_reader *reader);

#endif /* OPROFILE_LIB_PERFDATA_READER_H */
