/* SPDX-License-Identifier: GPL-2.0 */
/* Source lines and inlined functions, from DWARF. */
#ifndef OPROFILE_LIB_LINES_SOURCE_LINES_H
#define OPROFILE_LIB_LINES_SOURCE_LINES_H

#include "tools/lib/elf/elf_file.h"

#define OP_MAX_INLINES	64

/* The strings live as long as the pool given to op_source_open(). */
struct op_source_line {
	const char *file;		/* absolute if the DWARF allows; or NULL */
	unsigned int line, column;	/* 0 where unknown */
	const char *function;		/* the mangled name if there is one; or NULL */
	/* Where that function is defined. Only op_source_inlines() sets these. */
	const char *function_file;
	int function_line;
};

struct op_source;

/* Returns NULL if @file has no DWARF. @file and @strings must outlive the result. */
struct op_source *op_source_open(const struct op_elf *file, struct op_strings *strings);
void op_source_close(struct op_source *source);

/* Gets the file and line of an address, as addr2line does. `function` is left NULL. */
bool op_source_line(struct op_source *source, uint64_t vaddr, struct op_source_line *line);

/*
 * As addr2line -f -i: the innermost inlined function with the address's line,
 * then each caller with the line of its call. Returns how many it filled.
 */
size_t op_source_inlines(struct op_source *source, uint64_t vaddr,
			 struct op_source_line lines[OP_MAX_INLINES]);

#endif /* OPROFILE_LIB_LINES_SOURCE_LINES_H */
