// SPDX-License-Identifier: GPL-2.0
/* Validates UTF-8, one character at a time. */
#include "tools/common/utf8.h"

size_t utf8_length(const char *text)
{
	/* The first code point of each length. A longer encoding than needed is malformed. */
	static const uint32_t smallest[] = { 0, 0, 0x80, 0x800, 0x10000 };
	const unsigned char *bytes = (const unsigned char *)text;
	size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
	uint32_t code = bytes[0] & (0x7f >> length);

	if (bytes[0] < 0x80)
		return 1;
	if (bytes[0] < 0xc0 || bytes[0] > 0xf4)
		return 0;
	for (size_t i = 1; i < length; i++) {
		if ((bytes[i] & 0xc0) != 0x80)
			return 0;
		code = code << 6 | (bytes[i] & 0x3f);
	}
	if (code < smallest[length] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
		return 0;
	return length;
}

uint32_t utf8_reordering_code(const char *text)
{
	const unsigned char *bytes = (const unsigned char *)text;
	uint32_t code;

	if (bytes[0] == 0xd8 && bytes[1] == 0x9c)
		return 0x061c;		/* the Arabic letter mark */
	if (bytes[0] != 0xe2 || !utf8_length(text))
		return 0;
	code = 0x2000 | (bytes[1] & 0x3f) << 6 | (bytes[2] & 0x3f);
	switch (code) {
	case 0x200e ... 0x200f:		/* the left-to-right and right-to-left marks */
	case 0x2028 ... 0x2029:		/* the line and paragraph separators */
	case 0x202a ... 0x202e:		/* embeddings and overrides */
	case 0x2066 ... 0x2069:		/* isolates */
		return code;
	default:
		return 0;
	}
}

size_t utf8_printable_length(const char *text)
{
	const unsigned char *bytes = (const unsigned char *)text;

	if (bytes[0] < 0x80)
		return bytes[0] >= ' ' && bytes[0] != 0x7f;
	/* U+0080 to U+009F are control characters too. */
	if (bytes[0] == 0xc2 && bytes[1] < 0xa0)
		return 0;
	return utf8_reordering_code(text) ? 0 : utf8_length(text);
}
