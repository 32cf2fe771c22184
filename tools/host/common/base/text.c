// SPDX-License-Identifier: GPL-2.0
/* Escapes, pads, clips and wraps text. */
#include "tools/host/common/base/text.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>

#include "tools/common/utf8.h"
#include "tools/lib/base/util.h"

#define ESCAPE_WIDTH	4
#define ELLIPSIS	"..."

/* Writes one character, advances @text and returns the width. A NULL @out only measures. */
static size_t put_character(FILE *out, const char **text)
{
	size_t length = utf8_printable_length(*text);

	if (out && length)
		fwrite_unlocked(*text, 1, length, out);
	else if (out)
		fprintf(out, "\\x%02x", (unsigned char)**text);
	*text += length ?: 1;
	return length ? 1 : ESCAPE_WIDTH;
}

size_t op_put_text(FILE *out, const char *text)
{
	size_t width = 0;

	while (*text) {
		size_t plain = 0;

		/* Most names are printable ASCII, which needs no decoding and only one write. */
		while (text[plain] >= ' ' && text[plain] <= '~')
			plain++;
		if (out)
			fwrite_unlocked(text, 1, plain, out);
		text += plain;
		width += plain + (*text ? put_character(out, &text) : 0);
	}
	return width;
}

size_t op_put_repeated(FILE *out, char character, size_t count)
{
	for (size_t i = 0; i < count; i++)
		putc_unlocked(character, out);
	return count;
}

void op_put_padded(FILE *out, const char *text, size_t width)
{
	size_t used = op_put_text(out, text);

	op_put_repeated(out, ' ', used < width ? width - used : 1);
}

size_t op_put_clipped(FILE *out, const char *text, size_t width)
{
	size_t used = strlen(ELLIPSIS);

	if (width == SIZE_MAX || op_put_text(NULL, text) <= width)
		return op_put_text(out, text);
	for (const char *next = text; *next && (used += put_character(NULL, &next)) <= width;)
		put_character(out, &text);
	fprintf(out, "%.*s", (int)op_min(width, strlen(ELLIPSIS)), ELLIPSIS);
	return width;
}

void op_put_csv(FILE *out, const char *text)
{
	bool quoted = strpbrk(text, ",\"");

	if (quoted)
		fputc('"', out);
	if (*text && strchr("=+-@", *text))
		fputc('\'', out);
	while (*text) {
		if (*text == '"')
			fputc('"', out);
		put_character(out, &text);
	}
	if (quoted)
		fputc('"', out);
}

/* Returns where to break @text so that it fits @width columns: at a space if possible. */
static const char *line_end(const char *text, size_t width)
{
	const char *blank = NULL, *next = text;

	for (size_t used = 0; *next;) {
		const char *at = next;

		if (*at == ' ' && at > text)
			blank = at;
		used += put_character(NULL, &next);
		if (used > width && at > text)
			return blank ?: at;
	}
	return next;
}

void op_put_wrapped(FILE *out, const char *text)
{
	size_t width = op_output_width(out);

	do {
		for (const char *end = line_end(text, width); text < end;)
			put_character(out, &text);
		fputc('\n', out);
		text += *text == ' ';
	} while (*text);
}

size_t op_output_width(FILE *out)
{
	struct winsize size;

	return !ioctl(fileno(out), TIOCGWINSZ, &size) && size.ws_col ? size.ws_col : SIZE_MAX;
}
