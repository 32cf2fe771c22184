// SPDX-License-Identifier: GPL-2.0
/* Builds, compares and prints build ids, and finds that of the running kernel. */
#include "tools/lib/perfdata/build_id.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driver/uapi/build_id_note.h"
#include "tools/lib/base/file.h"

struct op_build_id op_build_id(const void *bytes, size_t size)
{
	static const struct op_build_id none;
	struct op_build_id id = { .size = op_min(size, OP_BUILD_ID_MAX) };

	if (bytes)
		memcpy(id.bytes, bytes, id.size);
	return op_build_id_equal(&id, &none) ? none : id;
}

bool op_build_id_equal(const struct op_build_id *a, const struct op_build_id *b)
{
	return !memcmp(a->bytes, b->bytes, sizeof(a->bytes));
}

bool op_build_id_is_lost(const struct op_build_id *id)
{
	return !memcmp(id->bytes, OP_BUILD_ID_REPLACED, sizeof(OP_BUILD_ID_REPLACED));
}

struct op_build_id_text op_build_id_text(const struct op_build_id *id)
{
	struct op_build_id_text text = {};

	for (size_t i = 0; i < id->size; i++)
		snprintf(text.hex + 2 * i, 3, "%02x", id->bytes[i]);
	return text;
}

struct op_build_id op_running_kernel_build_id(void)
{
	struct op_contents file = op_read_file("/sys/kernel/notes", 1);
	size_t size = 0;
	const uint8_t *bytes = op_find_build_id(file.data, file.size, false, &size);
	struct op_build_id id = op_build_id(bytes, size);

	free(file.data);
	return id;
}
