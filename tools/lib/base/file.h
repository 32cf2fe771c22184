/* SPDX-License-Identifier: GPL-2.0 */
/* Opens and reads files safely, although their names may come from an untrusted recording. */
#ifndef OPROFILE_LIB_BASE_FILE_H
#define OPROFILE_LIB_BASE_FILE_H

#include "tools/lib/base/util.h"

/* The size limit for a kallsyms copy, a JIT map or a source file. */
#define OP_MAX_TEXT_MIB	1024

/* Opens a regular file for reading. Anything else, such as a device, gives -1 and errno. */
int op_open_regular(const char *path);
/* As strerror(), for an errno that op_open_regular() has set. */
const char *op_file_error(int number);
bool op_is_same_file(const char *a, const char *b);

/*
 * A whole file, followed by a NUL. The caller frees `data`. On failure `data` is NULL,
 * `problem` says why, and `missing` is set if the file does not exist.
 */
struct op_contents {
	char *data;
	size_t size;
	bool missing;
	char problem[64];
};

struct op_contents op_read_file(const char *path, unsigned int max_mib);
/*
 * As op_read_file(), but returns UTF-8 without a byte-order mark. The file may also be
 * UTF-16, which PowerShell writes.
 */
struct op_contents op_read_text(const char *path, unsigned int max_mib);

/*
 * Returns the next line of *@text, without surrounding blanks or a byte-order mark, or
 * NULL at the end. It modifies the text. CR and LF each end a line, so CRLF gives an
 * extra empty line.
 */
char *op_next_line(char **text);

#endif /* OPROFILE_LIB_BASE_FILE_H */
