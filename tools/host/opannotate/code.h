/* SPDX-License-Identifier: GPL-2.0 */
/* Finds a function's bytes in its image's files, and tells which of them are what. */
#ifndef OPROFILE_HOST_OPANNOTATE_CODE_H
#define OPROFILE_HOST_OPANNOTATE_CODE_H

#include "tools/lib/symbols/disassemble.h"
#include "tools/lib/symbols/image.h"

struct code_index;

struct code {
	const struct code_index *index;
	struct op_cursor bytes;
	uint64_t position;		/* of the first byte, as the index counts */
	enum op_isa isa;		/* where no mapping symbol says otherwise */
	bool relocatable;		/* branches out of it have no destination yet */
};

/* A stretch of one kind. */
struct code_run {
	enum op_isa isa;
	bool is_data;
	uint64_t size;
};

/* The image has a binary. NULL if that is of a machine that cannot be disassembled. */
struct code_index *code_index_new(const struct op_image *image);
void code_index_free(struct code_index *index);

/* False if the file does not hold the function. */
bool code_find(const struct code_index *index, const struct op_symbol *symbol, struct code *code);
/* What lies from @offset on, which is within the bytes. */
struct code_run code_run_at(const struct code *code, uint64_t offset);

#endif /* OPROFILE_HOST_OPANNOTATE_CODE_H */
