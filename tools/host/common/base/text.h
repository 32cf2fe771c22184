/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Prints names from recordings. A name may hold any bytes, so these functions escape
 * whatever a terminal or a spreadsheet could take for a command.
 */
#ifndef OPROFILE_HOST_COMMON_BASE_TEXT_H
#define OPROFILE_HOST_COMMON_BASE_TEXT_H

#include <stdio.h>

/*
 * Writes @text, with each byte that is not printable as \xNN. Returns the width in
 * characters. If @out is NULL, it only measures.
 */
size_t op_put_text(FILE *out, const char *text);
/* The same, padded to @width columns. At least one space follows, even if @text is wider. */
void op_put_padded(FILE *out, const char *text, size_t width);
/* The same, shortened with "..." to @width columns. Returns the width that it took. */
size_t op_put_clipped(FILE *out, const char *text, size_t width);
/* Writes @character @count times, and returns @count. It is much faster than printf()'s padding. */
size_t op_put_repeated(FILE *out, char character, size_t count);
/* Writes one CSV field (RFC 4180). A field that looks like a formula gets a ' in front. */
void op_put_csv(FILE *out, const char *text);
/* Writes @text and a newline. On a terminal, a long line is wrapped at spaces. */
void op_put_wrapped(FILE *out, const char *text);

/* Returns the terminal's width in columns, or SIZE_MAX if @out is not a terminal. */
size_t op_output_width(FILE *out);

#endif /* OPROFILE_HOST_COMMON_BASE_TEXT_H */
