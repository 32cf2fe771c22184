/* SPDX-License-Identifier: GPL-2.0 */
/* Writes JSON as it goes, laid out as LLDB's is. In an array or at the top, the key is NULL. */
#ifndef OPROFILE_OPTRACE_JSON_H
#define OPROFILE_OPTRACE_JSON_H

#include <stdio.h>

#include "tools/lib/base/util.h"

struct json {
	FILE *out;
	bool one_line;
	int depth;
	bool has_members;		/* the innermost object or array */
};

/* The bracket is one of { [ and one of } ]. */
void json_open(struct json *json, const char *key, char bracket);
void json_close(struct json *json, char bracket);
/* NULL gives null. */
void json_text(struct json *json, const char *key, const char *text);
/* A number, true, false or null; or a string, with its quotes, that needs no escapes. */
OP_PRINTF(3, 4) void json_literal(struct json *json, const char *key, const char *format, ...);
void json_count(struct json *json, const char *key, uint64_t count);

#endif /* OPROFILE_OPTRACE_JSON_H */
