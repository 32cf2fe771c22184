/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Reads an untrusted JSON document. The first problem becomes the error, with its JSON
 * path. Later reads return zero, so the caller checks `failed` once, at the end.
 */
#ifndef OPROFILE_LIB_PT_JSON_DOCUMENT_H
#define OPROFILE_LIB_PT_JSON_DOCUMENT_H

#include <json-c/json.h>

#include "tools/lib/base/hash.h"

struct op_document {
	const char *path;
	struct op_strings *strings;
	struct op_error *error;
	bool failed;
};

struct op_node {
	struct op_document *document;
	struct json_object *value;	/* NULL if it is absent or null */
	char path[96];
};

/*
 * Parses the file, which may be UTF-8 or UTF-16, with or without a byte-order mark.
 * Free the root's value with json_object_put().
 */
struct op_node op_document_read(struct op_document *document, const char *root_name);

OP_PRINTF(2, 3) void op_node_fail(const struct op_node *node, const char *format, ...);

/* Each of these fails the document unless the node exists and has the right type. */
struct op_node op_node_member(const struct op_node *object, const char *key);
size_t op_node_length(const struct op_node *array);
struct op_node op_node_element(const struct op_node *array, size_t index);
/* Returns a pooled string; "" after a failure. */
const char *op_node_text(const struct op_node *node);
uint64_t op_node_number(const struct op_node *node, uint64_t limit);
/* Any 64-bit number, which may also be a decimal or hexadecimal string. */
uint64_t op_node_wide_number(const struct op_node *node);

#endif /* OPROFILE_LIB_PT_JSON_DOCUMENT_H */
