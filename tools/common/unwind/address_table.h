/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A hash table from addresses to pointers. Unlike the analysis library's op_hash, it
 * reports a lack of memory and does not exit, so that a recorder can carry on.
 */
#ifndef OPROFILE_COMMON_UNWIND_ADDRESS_TABLE_H
#define OPROFILE_COMMON_UNWIND_ADDRESS_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Zeroed, it is empty. */
struct op_address_table {
	struct op_address_slot *slots;
	size_t capacity, count;
};

/* Returns NULL if @key is not in the table. */
void *op_address_table_get(const struct op_address_table *table, uint64_t key);
/* @key is new, and @value is not NULL. Returns false if there is no memory. */
bool op_address_table_add(struct op_address_table *table, uint64_t key, void *value);
/* Empties the table, and passes each value to @release unless that is NULL. */
void op_address_table_clear(struct op_address_table *table, void (*release)(void *value));

#endif /* OPROFILE_COMMON_UNWIND_ADDRESS_TABLE_H */
