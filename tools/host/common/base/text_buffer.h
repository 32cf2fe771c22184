/* SPDX-License-Identifier: GPL-2.0 */
/* Collects in a string what is written to a stream. */
#ifndef OPROFILE_HOST_COMMON_BASE_TEXT_BUFFER_H
#define OPROFILE_HOST_COMMON_BASE_TEXT_BUFFER_H

#include <stdio.h>

struct op_text_buffer {
	FILE *stream;
	char *text;
	size_t size;
};

/* Returns the stream to write to. */
FILE *op_begin_text(struct op_text_buffer *buffer);
/* Closes the stream and returns the text, which the caller frees. */
char *op_end_text(struct op_text_buffer *buffer);

/* Returns what op_put_text() would write for @text. The caller frees it. */
char *op_printable(const char *text);

#endif /* OPROFILE_HOST_COMMON_BASE_TEXT_BUFFER_H */
