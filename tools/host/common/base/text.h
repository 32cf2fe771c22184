/* SPDX-License-Identifier: GPL-2.0 */
/* Writes names from recordings, which may hold any bytes, so that they stay text. */
#ifndef OPROFILE_HOST_COMMON_BASE_TEXT_H
#define OPROFILE_HOST_COMMON_BASE_TEXT_H

#include <stdio.h>

/* Writes what is not printable as \xNN. Returns the number of characters written. */
size_t op_put_text(FILE *out, const char *text);
/* The same, padded to @width columns, and with at least one blank after it. */
void op_put_padded(FILE *out, const char *text, size_t width);
/* The same, shortened with "..." to @width columns. */
void op_put_clipped(FILE *out, const char *text, size_t width);
/* One field by RFC 4180. One that a spreadsheet would run gets a ' in front. */
void op_put_csv(FILE *out, const char *text);
/* One line, which a terminal gets broken at blanks into as many as it needs. */
void op_put_wrapped(FILE *out, const char *text);

/* The columns of the terminal that @out is, or SIZE_MAX. */
size_t op_output_width(FILE *out);

#endif /* OPROFILE_HOST_COMMON_BASE_TEXT_H */
