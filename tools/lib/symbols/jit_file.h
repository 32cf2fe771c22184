/* SPDX-License-Identifier: GPL-2.0 */
/* The two kinds of file in which a JIT compiler names its code: perf-PID.map and jit-PID.dump. */
#ifndef OPROFILE_LIB_SYMBOLS_JIT_FILE_H
#define OPROFILE_LIB_SYMBOLS_JIT_FILE_H

#include "tools/lib/perfdata/recording.h"
#include "tools/lib/symbols/jit_table.h"

struct op_jit_file {
	const char *path;		/* where it was found */
	const char *name;		/* what it is called beside the recording */
	bool is_dump;
	const char *why_untimed;	/* ends a sentence about its ambiguous addresses */
	struct op_jit_table own;	/* the code of the process that created the file */
	struct op_hash others;		/* tables by pid, of children that wrote to it too */
	const struct op_jit *last_user;	/* see jit_symbols.c */
	bool was_ambiguous;
};

/*
 * These fill a zeroed @file whose path is set. They return false if it does not exist or
 * cannot be used; the latter adds a notice.
 */
bool op_jit_read_map(struct op_jit_file *file, struct op_recording *recording);
bool op_jit_read_dump(struct op_jit_file *file, struct op_recording *recording);
/* Frees @file itself too. */
void op_jit_file_free(struct op_jit_file *file);

#endif /* OPROFILE_LIB_SYMBOLS_JIT_FILE_H */
