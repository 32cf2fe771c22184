/* SPDX-License-Identifier: GPL-2.0 */
/* Strict parsing of numbers and lists, and other small string work. */
#ifndef OPROFILE_DEVICE_TEXT_H
#define OPROFILE_DEVICE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef ARRAY_SIZE
#define ARRAY_SIZE(array)	(sizeof(array) / sizeof((array)[0]))
#endif

/* Strips surrounding blanks, line ends and a byte order mark, in place. */
char *trim(char *text);
/* Splits off the next field and trims it. A field may be empty. Returns NULL after the last. */
char *next_field(char **rest, const char *separators);
/* Returns false if the text had to be truncated. */
bool copy_text(char *to, size_t size, const char *from);
/* What follows the prefix, or NULL if the text starts otherwise. */
const char *after_prefix(const char *text, const char *prefix);
const char *base_name(const char *path);
/* Writes two digits for each of the @size bytes, and a NUL. */
void format_hex(char *to, const uint8_t *bytes, size_t size);

/* The whole text must be the number, with no sign. Base 0 is C's notation. */
bool parse_number(const char *text, int base, uint64_t max, uint64_t *value);
/* Parses a number of bytes. The suffixes K, M and G multiply by powers of 1024. */
bool parse_size(const char *text, uint64_t *bytes);

/* Counts the insertions, deletions and replacements that turn @a into @b, ignoring case. */
unsigned int edit_distance(const char *a, const char *b);
uint32_t hash_bytes(uint32_t hash, const void *data, size_t size);

#endif /* OPROFILE_DEVICE_TEXT_H */
