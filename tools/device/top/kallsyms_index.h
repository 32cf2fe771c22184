/* SPDX-License-Identifier: GPL-2.0 */
/* Reads the functions of a kallsyms file into memory, and finds the one at an address. */
#ifndef OPROFILE_DEVICE_KALLSYMS_INDEX_H
#define OPROFILE_DEVICE_KALLSYMS_INDEX_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Zeroed, it is empty. */
struct kallsyms_index {
	bool is_read;
	struct indexed_symbol *symbols;
	char *names;
	size_t count, capacity, names_size, names_capacity;
};

/*
 * Reads either the kernel's own functions or its modules'. A module line that the recorder added
 * to the file counts as a symbol at the module's start, called "[NAME]". On any failure the index
 * stays empty.
 */
void kallsyms_index_read(struct kallsyms_index *index, const char *path, bool of_modules);
/* The name of the last symbol from @floor up to @address, or NULL. */
const char *kallsyms_index_find(const struct kallsyms_index *index, uint64_t floor, uint64_t address);
/* Whether one of the symbols at @address has this name. */
bool kallsyms_index_has(const struct kallsyms_index *index, uint64_t address, const char *name);

#endif /* OPROFILE_DEVICE_KALLSYMS_INDEX_H */
