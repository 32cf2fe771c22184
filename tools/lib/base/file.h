/* SPDX-License-Identifier: GPL-2.0 */
/* Files whose names may come from a recording, and the lines of those that hold text. */
#ifndef OPROFILE_LIB_BASE_FILE_H
#define OPROFILE_LIB_BASE_FILE_H

#include "tools/lib/base/util.h"

/* Of kallsyms, a JIT's map or a source file. */
#define OP_MAX_TEXT_MIB	1024

/* Opens a regular file, never a device or a pipe; else -1 and errno. */
int op_open_regular(const char *path);
/* As strerror(), for an errno that op_open_regular() has set. */
const char *op_file_error(int number);
bool op_is_same_file(const char *a, const char *b);

/* A whole file with a NUL added. The caller frees `data`, which is NULL on failure. */
struct op_contents {
	char *data;
	size_t size;
	bool missing;
	char problem[64];
};

struct op_contents op_read_file(const char *path, unsigned int max_mib);
/* The same as UTF-8, without a byte-order mark. The file may be UTF-16, as PowerShell writes. */
struct op_contents op_read_text(const char *path, unsigned int max_mib);

/*
 * Cuts the next line off *@text, without surrounding blanks or a byte-order mark.
 * A CR ends a line too, so a CRLF leaves an empty one. Returns NULL at the end.
 */
char *op_next_line(char **text);

#endif /* OPROFILE_LIB_BASE_FILE_H */
