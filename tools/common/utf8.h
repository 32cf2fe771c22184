/* SPDX-License-Identifier: GPL-2.0 */
/* Tells well-formed and printable UTF-8 from the other bytes that a name may hold. */
#ifndef OPROFILE_COMMON_UTF8_H
#define OPROFILE_COMMON_UTF8_H

#include <stddef.h>
#include <stdint.h>

/* The length in bytes of the character at @text, or 0 if it is malformed. */
size_t utf8_length(const char *text);
/* The same, but also 0 for a control character or one that reorders text. */
size_t utf8_printable_length(const char *text);
/*
 * If the character at @text is invisible and changes the order or the lines in which a
 * terminal or a browser shows what follows, returns its code point. Otherwise returns 0.
 */
uint32_t utf8_reordering_code(const char *text);

#endif /* OPROFILE_COMMON_UTF8_H */
