/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Symbols of JIT-compiled code. They belong to a process rather than to an image: after a fork,
 * parent and child have the same maps, but each can put other code there.
 */
#ifndef OPROFILE_LIB_SYMBOLS_JIT_SYMBOLS_H
#define OPROFILE_LIB_SYMBOLS_JIT_SYMBOLS_H

#include "tools/lib/elf/search.h"
#include "tools/lib/symbols/jit_file.h"

/* The generated code of one process, from its fork or exec to its exit or next exec. */
struct op_jit;

/* All that is known about JIT code in one recording. Zero it, and set the first two fields. */
struct op_jits {
	struct op_recording *recording;
	const struct op_search *search;

	OP_VEC(struct op_jit *) all;
	OP_VEC(struct op_jit_file *) files;	/* those that have been read */
	struct op_hash files_by_key;
};

struct op_jit_query {
	uint64_t address, time;
	uint64_t mapped_since;		/* when the address first became executable memory */
	bool depends_on_time;		/* set by the lookup: the answer must not be cached */
};

/* @parent is what the process inherits by a fork at @time, or NULL. */
struct op_jit *op_jit_new(struct op_jits *jits, uint32_t pid, struct op_jit *parent, uint64_t time);
/* A compiler announces its jitdump file by mapping it. Tells whether @path names such a file. */
bool op_jit_is_dump_path(const char *path);
/* @path must live as long as the recording. */
void op_jit_announce_dump(struct op_jit *jit, const char *path);
/* Reads the files of the process when first needed. Adds a notice if the name is in doubt. */
struct op_symbol *op_jit_find(struct op_jits *jits, struct op_jit *jit, struct op_jit_query *query);
void op_jits_free(struct op_jits *jits);

#endif /* OPROFILE_LIB_SYMBOLS_JIT_SYMBOLS_H */
