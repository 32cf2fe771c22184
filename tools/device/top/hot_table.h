/* SPDX-License-Identifier: GPL-2.0 */
/* Makes sorted rows of a hot list, and the lines of text that show them. */
#ifndef OPROFILE_DEVICE_HOT_TABLE_H
#define OPROFILE_DEVICE_HOT_TABLE_H

#include "tools/device/top/hot_collect.h"

#define HOT_LINE_MAX	1024
#define HOT_ALL_PIDS	UINT32_MAX

enum hot_order { HOT_BY_SHARE, HOT_BY_SYMBOL, HOT_BY_IMAGE, HOT_BY_PROCESS, HOT_ORDERS };

struct hot_view {
	enum hot_order order;
	uint32_t pid;				/* of the only process to show, or HOT_ALL_PIDS */
	const struct hot_place *callers_of;	/* if not NULL, the rows are this function's callers */
};

struct hot_row {
	uint64_t weight;
	uint32_t pid;
	const char *process, *image, *symbol;
};

/* The rows point into the list. The caller frees `rows`. */
struct hot_table {
	struct hot_row *rows;
	size_t count;
	uint64_t weight;	/* of which the rows' shares are given */
};

/* Fails without memory. */
int hot_table_make(struct hot_table *table, const struct hot_list *list, const struct hot_view *view);
void hot_row_place(const struct hot_row *row, struct hot_place *place);
bool hot_row_is_at(const struct hot_row *row, const struct hot_place *place);

extern const char *const hot_columns;
/* Writes a row's line. Its names may hold any bytes, so print it with hot_print(). */
void hot_format_row(char line[HOT_LINE_MAX], const struct hot_table *table, const struct hot_row *row);
/* Writes line @index of the heading: the totals, then each loss and notice. False after the last. */
bool hot_format_heading(char line[HOT_LINE_MAX], unsigned int index, const struct hot_facts *facts,
			const struct hot_list *list);
/* Prints at most @columns of the text, with ? for what a terminal would obey. Returns the rest. */
const char *hot_print(const char *text, unsigned int columns);
/* Prints the heading and up to @limit rows, all if that is 0, each with its callers if known. */
int hot_print_table(const struct hot_collector *collector, const struct hot_list *list, uint32_t pid,
		    size_t limit);

#endif /* OPROFILE_DEVICE_HOT_TABLE_H */
