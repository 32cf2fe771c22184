/* SPDX-License-Identifier: GPL-2.0 */
/* Source lines and inlined functions, from DWARF. */
#ifndef OPROFILE_LIB_LINES_SOURCE_LINES_H
#define OPROFILE_LIB_LINES_SOURCE_LINES_H

#include "tools/lib/lines/companions.h"

#define OP_MAX_INLINES	64

/* The strings live as long as the recording. */
struct op_source_line {
	const char *file;		/* absolute if the DWARF allows; or NULL */
	unsigned int line, column;	/* 0 where unknown */
	const char *function;		/* the mangled name if there is one; or NULL */
	/* Where that function is defined. Only op_source_inlines() sets these. */
	const char *function_file;
	int function_line;
};

struct op_source;

/*
 * Returns NULL if @file has no DWARF. It belongs to the image that was recorded at
 * @image_path. All the arguments must outlive the result.
 */
struct op_source *op_source_open(const struct op_elf *file, const char *image_path,
				 struct op_search *search, struct op_recording *recording);
void op_source_close(struct op_source *source);

/* Gets the file and line of an address, as addr2line does. `function` is left NULL. */
bool op_source_line(struct op_source *source, uint64_t vaddr, struct op_source_line *line);

/*
 * As addr2line -f -i: the innermost inlined function with the address's line,
 * then each caller with the line of its call. Returns how many it filled.
 */
size_t op_source_inlines(struct op_source *source, uint64_t vaddr,
			 struct op_source_line lines[OP_MAX_INLINES]);
/*
 * Gets the file and line of the function that starts at @start. That is the line of its
 * first instruction, unless this was inlined from elsewhere; then it is the declaration.
 */
bool op_source_function(struct op_source *source, uint64_t start, struct op_source_line *line);

/* The other files that the lookups so far have needed. */
const struct op_companions *op_source_companions(const struct op_source *source);

#endif /* OPROFILE_LIB_LINES_SOURCE_LINES_H */
