// SPDX-License-Identifier: GPL-2.0
/* Parses JSON with json-c, within limits, and checks the type of each value that is read. */
#include "tools/lib/pt/json_document.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/lib/base/file.h"

#define MAX_MIB		64
/*
 * json-c allocates almost 1 KiB for each object, so a size limit alone would not bound
 * memory.
 */
#define MAX_OBJECTS	262144
#define MAX_VALUES	(8 * MAX_OBJECTS)

OP_PRINTF(2, 3) static void fail(struct op_document *document, const char *format, ...)
{
	char text[sizeof(document->error->text)];
	va_list arguments;

	if (document->failed)
		return;
	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	op_fail(document->error, "%s: %s", document->path, text);
	document->failed = true;
}

void op_node_fail(const struct op_node *node, const char *format, ...)
{
	char text[sizeof(node->document->error->text)];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	fail(node->document, "%s: %s", node->path, text);
}

static struct json_object *parse(struct op_document *document, const char *text, size_t size)
{
	struct json_tokener *tokener = json_tokener_new();
	struct json_object *value;
	enum json_tokener_error problem;
	size_t end, line = 1;

	if (!tokener) {
		fail(document, "out of memory");
		return NULL;
	}
	json_tokener_set_flags(tokener, JSON_TOKENER_STRICT);
	value = json_tokener_parse_ex(tokener, text, (int)size + 1);
	problem = json_tokener_get_error(tokener);
	end = op_min(json_tokener_get_parse_end(tokener), size);
	json_tokener_free(tokener);

	for (size_t i = 0; i < end; i++)
		line += text[i] == '\n';
	if (problem != json_tokener_success)
		fail(document, "line %zu is not JSON: %s", line, json_tokener_error_desc(problem));
	else if (end < size)
		fail(document, "line %zu is not JSON: something follows the end", line);
	return value;
}

/*
 * Estimates the objects and values from the punctuation, before parsing. Punctuation
 * inside strings counts too, which can only make the limits stricter.
 */
static bool is_within_limits(struct op_document *document, const char *text)
{
	size_t objects = 0, values = 1;

	for (; *text; text++) {
		objects += *text == '{';
		values += *text == ',' || *text == '[';
	}
	if (objects > MAX_OBJECTS || values > (size_t)MAX_VALUES)
		fail(document, "it is over the limit of %d objects or %d values; split the bundle by process",
		     MAX_OBJECTS, MAX_VALUES);
	return !document->failed;
}

struct op_node op_document_read(struct op_document *document, const char *root_name)
{
	struct op_contents text = op_read_text(document->path, MAX_MIB);
	struct op_node root = { .document = document };

	snprintf(root.path, sizeof(root.path), "%s", root_name);
	if (!text.data)
		fail(document, "cannot read it: %s", text.problem);
	else if (is_within_limits(document, text.data))
		root.value = parse(document, text.data, text.size);
	free(text.data);
	return root;
}

static bool expect(const struct op_node *node, enum json_type type, const char *what)
{
	if (!node->value)
		op_node_fail(node, "missing value; expected %s", what);
	else if (!json_object_is_type(node->value, type))
		op_node_fail(node, "expected %s", what);
	return !node->document->failed;
}

struct op_node op_node_member(const struct op_node *object, const char *key)
{
	struct op_node node = { .document = object->document };

	snprintf(node.path, sizeof(node.path), "%.64s.%.24s", object->path, key);
	if (expect(object, json_type_object, "an object"))
		node.value = json_object_object_get(object->value, key);
	return node;
}

size_t op_node_length(const struct op_node *array)
{
	if (!expect(array, json_type_array, "an array"))
		return 0;
	return json_object_array_length(array->value);
}

struct op_node op_node_element(const struct op_node *array, size_t index)
{
	struct op_node node = { .document = array->document };

	snprintf(node.path, sizeof(node.path), "%.64s[%zu]", array->path, index);
	if (index < op_node_length(array))
		node.value = json_object_array_get_idx(array->value, index);
	return node;
}

const char *op_node_text(const struct op_node *node)
{
	const char *text;

	if (!expect(node, json_type_string, "a string"))
		return "";
	text = json_object_get_string(node->value);
	if (strlen(text) != (size_t)json_object_get_string_len(node->value))
		op_node_fail(node, "the string holds a NUL");
	return op_intern(node->document->strings, text);
}

uint64_t op_node_number(const struct op_node *node, uint64_t limit)
{
	uint64_t number;

	if (!expect(node, json_type_int, "an integer"))
		return 0;
	number = json_object_get_uint64(node->value);
	if (json_object_get_int64(node->value) >= 0 && number <= limit)
		return number;
	op_node_fail(node, "expected an integer from 0 to %" PRIu64, limit);
	return 0;
}

uint64_t op_node_wide_number(const struct op_node *node)
{
	const char *text;
	uint64_t number;
	char *end;

	/* json-c turns a number that overflows into UINT64_MAX, so refuse that value. */
	if (!json_object_is_type(node->value, json_type_string))
		return op_node_number(node, UINT64_MAX - 1);
	text = op_node_text(node);
	errno = 0;
	number = strtoull(text, &end, strncasecmp(text, "0x", 2) ? 10 : 16);
	if (!isdigit((unsigned char)text[0]) || *end || errno)
		op_node_fail(node, "expected a 64-bit decimal or hexadecimal number");
	return number;
}
