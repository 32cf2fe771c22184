/* SPDX-License-Identifier: GPL-2.0 */
/* Finds the function that holds an address, from an ELF file's symbols. */
#ifndef OPROFILE_DEVICE_FUNCTION_INDEX_H
#define OPROFILE_DEVICE_FUNCTION_INDEX_H

#include "tools/common/elf_image.h"
#include "tools/common/unwind/object_code.h"

/* The last function that starts at or before an address, and the first after it; or NULL. */
struct neighbours {
	const struct indexed_function *before, *after;
};

/* Zero one and set its mode_bit. It is built at the first look-up, which most files never get. */
struct function_index {
	unsigned int mode_bit;		/* of the machine, which symbols include */
	bool is_built;
	unsigned int searches;
	struct neighbours last_found;
	struct indexed_function *functions;
	size_t count;
	struct op_cursor names;
};

bool function_index_find(struct function_index *index, const struct elf_image *image,
			 uint64_t address, struct op_function *function);
void function_index_free(struct function_index *index);

#endif /* OPROFILE_DEVICE_FUNCTION_INDEX_H */
