// SPDX-License-Identifier: GPL-2.0
/* Builds, compares and prints build ids, and finds that of the running kernel. */
#include "tools/lib/perfdata/build_id.h"

#include <elf.h>
#include <stdio.h>
#include <stdlib.h>

#include "tools/common/cursor.h"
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
	struct op_build_id id = {};
	struct op_contents file = op_read_file("/sys/kernel/notes", 1);
	struct op_cursor notes = op_cursor(file.data, file.size, false);

	while (notes.left && !id.size) {
		uint64_t name_size = op_u32(&notes), id_size = op_u32(&notes);
		uint32_t type = op_u32(&notes);
		const char *name = op_take(&notes, (name_size + 3) & ~3ULL);
		const void *bytes = op_take(&notes, (id_size + 3) & ~3ULL);

		if (name && type == NT_GNU_BUILD_ID && name_size == sizeof(ELF_NOTE_GNU) &&
		    !memcmp(name, ELF_NOTE_GNU, name_size))
			id = op_build_id(bytes, id_size);
	}
	free(file.data);
	return id;
}
