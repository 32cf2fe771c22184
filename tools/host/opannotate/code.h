/* SPDX-License-Identifier: GPL-2.0 */
/* Finds a function's bytes in its binary, and tells ARM code, Thumb code and data apart. */
#ifndef OPROFILE_HOST_OPANNOTATE_CODE_H
#define OPROFILE_HOST_OPANNOTATE_CODE_H

#include "tools/lib/elf/disassemble.h"
#include "tools/lib/symbols/image.h"

struct code_index;

struct code {
	const struct code_index *index;
	struct op_cursor bytes;
	uint64_t position;		/* of the first byte; see SECTION_SHIFT in code.c */
	enum op_isa isa;		/* unless a mapping symbol says otherwise */
	/* A module: branches to other functions are not filled in. */
	bool relocatable;
};

/* A run of bytes that are all data, or all code of one instruction set. */
struct code_run {
	enum op_isa isa;
	bool is_data;
	uint64_t size;
};

/* @image must have a binary. Returns NULL if we cannot disassemble its architecture. */
struct code_index *code_index_new(const struct op_image *image);
void code_index_free(struct code_index *index);

/* Returns false if the binary does not hold the function. */
bool code_find(const struct code_index *index, const struct op_symbol *symbol, struct code *code);
/* Returns the run that starts at @offset, which must lie within code->bytes. */
struct code_run code_run_at(const struct code *code, uint64_t offset);

#endif /* OPROFILE_HOST_OPANNOTATE_CODE_H */
