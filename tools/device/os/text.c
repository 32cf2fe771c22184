// SPDX-License-Identifier: GPL-2.0
/* Strict parsing of numbers and lists, and other small string work. */
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "tools/device/os/text.h"

#define BYTE_ORDER_MARK		"\xef\xbb\xbf"
#define MAX_COMPARED_LENGTH	64

char *trim(char *text)
{
	size_t length;

	if (after_prefix(text, BYTE_ORDER_MARK))
		text += strlen(BYTE_ORDER_MARK);
	while (isspace((unsigned char)*text))
		text++;
	length = strlen(text);
	while (length && isspace((unsigned char)text[length - 1]))
		text[--length] = '\0';
	return text;
}

char *next_field(char **rest, const char *separators)
{
	char *field = strsep(rest, separators);

	return field ? trim(field) : NULL;
}

bool copy_text(char *to, size_t size, const char *from)
{
	size_t length = strnlen(from, size - 1);

	memcpy(to, from, length);
	to[length] = '\0';
	return !from[length];
}

const char *after_prefix(const char *text, const char *prefix)
{
	while (*prefix)
		if (*text++ != *prefix++)
			return NULL;
	return text;
}

const char *base_name(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash ? slash + 1 : path;
}

/* Returns where the number ends, or NULL if there is none. */
static const char *parse_digits(const char *text, int base, uint64_t *value)
{
	char *end;

	if (!isxdigit((unsigned char)*text))
		return NULL;
	errno = 0;
	*value = strtoull(text, &end, base);
	return errno || end == text ? NULL : end;
}

void format_hex(char *to, const uint8_t *bytes, size_t size)
{
	static const char digits[] = "0123456789abcdef";

	for (size_t i = 0; i < size; i++) {
		*to++ = digits[bytes[i] >> 4];
		*to++ = digits[bytes[i] & 0xf];
	}
	*to = '\0';
}

bool parse_number(const char *text, int base, uint64_t max, uint64_t *value)
{
	uint64_t number;
	const char *end = parse_digits(text, base, &number);

	if (!end || *end || number > max)
		return false;
	*value = number;
	return true;
}

bool parse_size(const char *text, uint64_t *bytes)
{
	static const char units[] = "KMG";
	unsigned int shift = 0;
	uint64_t number;
	const char *end = parse_digits(text, 10, &number);

	if (!end)
		return false;
	if (*end) {
		const char *unit = strchr(units, toupper((unsigned char)*end++));

		if (!unit || (*end && strcasecmp(end, "B") != 0 && strcasecmp(end, "iB") != 0))
			return false;
		shift = 10 * (unit - units + 1);
	}
	if (number > (uint64_t)INT64_MAX >> shift)
		return false;
	*bytes = number << shift;
	return true;
}

unsigned int edit_distance(const char *a, const char *b)
{
	size_t length = strnlen(b, MAX_COMPARED_LENGTH);
	unsigned int row[MAX_COMPARED_LENGTH + 1];

	for (size_t j = 0; j <= length; j++)
		row[j] = j;
	for (; *a; a++) {
		unsigned int diagonal = row[0]++;

		for (size_t j = 1; j <= length; j++) {
			bool differ = tolower((unsigned char)*a) != tolower((unsigned char)b[j - 1]);
			unsigned int best = diagonal + differ;

			diagonal = row[j];
			if (row[j] + 1 < best)
				best = row[j] + 1;
			if (row[j - 1] + 1 < best)
				best = row[j - 1] + 1;
			row[j] = best;
		}
	}
	return row[length];
}

/* FNV-1a, with the caller's starting value. */
uint32_t hash_bytes(uint32_t hash, const void *data, size_t size)
{
	const unsigned char *byte = data;

	while (size--)
		hash = (hash ^ *byte++) * 16777619U;
	return hash;
}
