/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The rows of one compilation unit's line table.
 *
 * A linker that discards a function leaves its rows behind, as a sequence that starts
 * at address 0 and may reach into live code. libdw merges all sequences, after which
 * nothing tells the dead rows from the live ones. So we run the line program ourselves.
 */
#ifndef OPROFILE_LIB_LINES_LINE_TABLE_H
#define OPROFILE_LIB_LINES_LINE_TABLE_H

#include "tools/common/cursor.h"
#include "tools/lib/lines/ranges.h"

struct op_line_row {
	unsigned int file;		/* an index into the unit's files */
	unsigned int line, column;
};

/* A zeroed one is empty. */
struct op_line_table {
	OP_VEC(struct op_line_row) rows;
	struct op_ranges ranges;
};

/*
 * Reads the table at the start of @bytes, without the sequences that start below
 * @lowest_code. Of a damaged table, it keeps the sequences before the damage.
 */
void op_line_table_read(struct op_line_table *table, struct op_cursor bytes, uint64_t lowest_code);
const struct op_line_row *op_line_table_find(const struct op_line_table *table, uint64_t address);
void op_line_table_free(struct op_line_table *table);

#endif /* OPROFILE_LIB_LINES_LINE_TABLE_H */
