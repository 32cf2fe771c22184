/* SPDX-License-Identifier: GPL-2.0 */
/* The programs and libraries of this machine, as the unwinder wants them described. */
#ifndef OPROFILE_DEVICE_CODE_FILE_H
#define OPROFILE_DEVICE_CODE_FILE_H

#include "driver/uapi/abi.h"
#include "tools/common/unwind/object_code.h"

struct code_file;

/* One executable mapping of a process. */
struct code_mapping {
	uint64_t time, start, length, pgoff;
	struct code_file *file;
};

/* Returns a reference to the file that @map names, or NULL without memory. Opens nothing yet. */
struct code_file *code_file_get(const struct op_mmap2_record *map);
void code_file_hold(struct code_file *file);
void code_file_put(struct code_file *file);

/*
 * Describes an address in a mapping of the process @pid, and opens the file if need be. The
 * result is valid until code_files_trim() or code_files_close().
 */
void code_file_locate(const struct code_mapping *mapping, uint32_t pid, uint64_t address,
		      struct op_location *location);
/* Calls @read, which may look into the files. If one of them fails, @read is abandoned. */
void code_files_read(void (*read)(void *context), void *context);
/* Closes all files if they hold too much memory. */
void code_files_trim(void);
/* Closes the files that have not been used lately, so that their file system can be unmounted. */
void code_files_close_idle(void);
void code_files_close(void);

#endif /* OPROFILE_DEVICE_CODE_FILE_H */
