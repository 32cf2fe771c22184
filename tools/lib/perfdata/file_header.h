/* SPDX-License-Identifier: GPL-2.0 */
/* Reads the header of a file-mode perf.data, and the sections that it points to. */
#ifndef OPROFILE_LIB_PERFDATA_FILE_HEADER_H
#define OPROFILE_LIB_PERFDATA_FILE_HEADER_H

#include "tools/lib/perfdata/data_file.h"

/*
 * Adds the events and features of a newly opened file-mode @file to its recording,
 * and moves to the first record. Returns 0, or -1 with the file's error set.
 */
int op_file_header_read(struct op_data_file *file);

#endif /* OPROFILE_LIB_PERFDATA_FILE_HEADER_H */
