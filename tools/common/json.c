// SPDX-License-Identifier: GPL-2.0
/* The JSON writer: punctuation, layout and the escaping of strings. */
#include "tools/common/json.h"

#include <inttypes.h>
#include <stdarg.h>

#include "tools/common/utf8.h"

/* Writes the character at @text as part of a string. Returns the bytes that it used. */
static size_t put_character(const struct json *json, const char *text)
{
	size_t length = json->verbatim ? utf8_length(text) : utf8_printable_length(text);
	unsigned char byte = *text;
	bool is_markup = byte == '<' || byte == '>' || byte == '&';

	if (!length)
		fprintf(json->out, "\\\\x%02x", byte);
	else if (byte < ' ' || (is_markup && !json->verbatim))
		fprintf(json->out, "\\u%04x", byte);
	else if (utf8_reordering_code(text))
		fprintf(json->out, "\\u%04x", (unsigned int)utf8_reordering_code(text));
	else if (byte == '"' || byte == '\\')
		fprintf(json->out, "\\%c", byte);
	else
		fwrite_unlocked(text, 1, length, json->out);
	return length ?: 1;
}

/* Letters and most other ASCII characters, which never need a closer look. */
static bool is_plain(char byte)
{
	return byte > '>' && byte < 0x7f && byte != '\\';
}

static void put_string(const struct json *json, const char *text)
{
	putc_unlocked('"', json->out);
	while (*text) {
		if (is_plain(*text))
			putc_unlocked(*text++, json->out);
		else
			text += put_character(json, text);
	}
	putc_unlocked('"', json->out);
}

static void put_line_break(const struct json *json, int indent)
{
	putc_unlocked('\n', json->out);
	while (indent--)
		putc_unlocked(' ', json->out);
}

static bool is_indented(const struct json *json)
{
	return json->depth && json->depth <= json->indented_levels;
}

/* Writes what comes before a value: the comma, white space and the key. */
static void begin_value(struct json *json, const char *key)
{
	if (json->has_members)
		putc_unlocked(',', json->out);
	if (json->line_break)
		put_line_break(json, json->break_indent);
	else if (is_indented(json))
		put_line_break(json, 2 * json->depth);
	else if (json->has_members && !json->compact)
		putc_unlocked(' ', json->out);
	json->line_break = false;
	json->has_members = true;
	if (!key)
		return;
	put_string(json, key);
	putc_unlocked(':', json->out);
	if (!json->compact)
		putc_unlocked(' ', json->out);
}

void json_open(struct json *json, const char *key, char bracket)
{
	begin_value(json, key);
	putc_unlocked(bracket, json->out);
	json->depth++;
	json->has_members = false;
}

void json_close(struct json *json, char bracket)
{
	if (json->has_members && is_indented(json))
		put_line_break(json, 2 * (json->depth - 1));
	putc_unlocked(bracket, json->out);
	json->depth--;
	json->has_members = json->depth > 0;
	if (!json->depth && !json->embedded)
		putc_unlocked('\n', json->out);
}

void json_break_line(struct json *json, int indent)
{
	json->line_break = true;
	json->break_indent = indent;
}

void json_string(struct json *json, const char *key, const char *text)
{
	if (!text) {
		json_null(json, key);
		return;
	}
	begin_value(json, key);
	put_string(json, text);
}

/* Avoids printf(), which is several times slower: a large report is mostly numbers. */
void json_uint(struct json *json, const char *key, uint64_t number)
{
	char digits[20];
	size_t count = 0;

	begin_value(json, key);
	do {
		digits[count++] = '0' + number % 10;
		number /= 10;
	} while (number);
	while (count)
		putc_unlocked(digits[--count], json->out);
}

void json_int(struct json *json, const char *key, int64_t number)
{
	json_printf(json, key, "%" PRId64, number);
}

void json_bool(struct json *json, const char *key, bool value)
{
	json_printf(json, key, "%s", value ? "true" : "false");
}

void json_null(struct json *json, const char *key)
{
	json_printf(json, key, "null");
}

void json_printf(struct json *json, const char *key, const char *format, ...)
{
	va_list arguments;

	begin_value(json, key);
	va_start(arguments, format);
	vfprintf(json->out, format, arguments);
	va_end(arguments);
}
