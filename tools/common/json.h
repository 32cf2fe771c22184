/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Writes a JSON document to a stream, one value at a time and without allocating.
 * Set the layout fields of a struct json, leave the rest zero, and add values.
 * @key names a member of an object; it is NULL in an array and for the document.
 *
 * Strings are valid JSON whatever bytes they hold: a byte that is not UTF-8
 * becomes the four characters \xNN. So does a control character, and < > & are
 * escaped, which makes the document safe inside an HTML script element and its
 * strings safe to print on a terminal. .verbatim turns these last two off.
 */
#ifndef OPROFILE_COMMON_JSON_H
#define OPROFILE_COMMON_JSON_H

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define JSON_ALL_LEVELS	INT_MAX

struct json {
	FILE *out;
	int indented_levels;	/* this many outer levels have a line for each member */
	bool compact;		/* no space follows a comma or a colon */
	bool embedded;		/* no newline follows the document */
	bool verbatim;		/* a reader gets well-formed strings back unchanged */

	/* The writer's own state. */
	int depth;
	bool has_members;	/* the innermost open object or array is not empty */
	bool line_break;	/* json_break_line() was called, with this indent: */
	int break_indent;
};

/* @bracket is { or [ to open, and } or ] to close. */
void json_open(struct json *json, const char *key, char bracket);
void json_close(struct json *json, char bracket);
/* Starts the next value on a new line, after @indent spaces. */
void json_break_line(struct json *json, int indent);

/* Writes null if @text is NULL. */
void json_string(struct json *json, const char *key, const char *text);
void json_uint(struct json *json, const char *key, uint64_t number);
void json_int(struct json *json, const char *key, int64_t number);
void json_bool(struct json *json, const char *key, bool value);
void json_null(struct json *json, const char *key);
/* Any other value, such as a fraction. Nothing is quoted or escaped. */
__attribute__((format(printf, 3, 4)))
void json_printf(struct json *json, const char *key, const char *format, ...);

#endif /* OPROFILE_COMMON_JSON_H */
