// SPDX-License-Identifier: GPL-2.0
/* Draws the whole screen each time, with only the control sequences of a VT100. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/device/os/terminal.h"
#include "tools/device/top/hot_screen.h"
#include "tools/device/top/hot_table.h"

#define HOME		"\033[H"
#define REVERSE		"\033[7m"
#define END_LINE	"\033[m\033[K"
#define CLEAR_BELOW	"\033[J"
/* The line that says what is shown, the columns' names and the keys. */
#define FIXED_LINES	3

static const char *const order_names[HOT_ORDERS] = { "share", "function", "image", "process" };

static struct hot_view view = { .pid = HOT_ALL_PIDS };
/* Once the user has moved the cursor, it follows its function as the rows change places. */
static struct hot_place selected, callee;
static bool has_selected;
static const char *hint;

static size_t find_cursor(const struct hot_table *table)
{
	for (size_t i = 0; has_selected && i < table->count; i++)
		if (hot_row_is_at(&table->rows[i], &selected))
			return i;
	return 0;
}

static void toggle_callers(const struct hot_facts *facts, const struct hot_row *row)
{
	if (view.callers_of) {
		view.callers_of = NULL;
		selected = callee;
		has_selected = true;
	} else if (!facts->has_callers) {
		hint = "To see callers, start optop with -g.";
	} else if (row) {
		hot_row_place(row, &callee);
		view.callers_of = &callee;
		has_selected = false;
	}
}

static void obey(const struct hot_facts *facts, const struct hot_table *table, int key)
{
	size_t cursor = find_cursor(table);
	const struct hot_row *row = table->count ? &table->rows[cursor] : NULL;
	bool is_down = key == 'j' || key == KEY_DOWN, is_up = key == 'k' || key == KEY_UP;

	if (row && (is_down || is_up)) {
		hot_row_place(row + (is_down && cursor + 1 < table->count) - (is_up && cursor), &selected);
		has_selected = true;
	} else if (key == 's') {
		view.order = (view.order + 1) % HOT_ORDERS;
	} else if (key == 'p') {
		view.pid = row && view.pid == HOT_ALL_PIDS ? row->pid : HOT_ALL_PIDS;
	} else if (key == 'c' || key == '\n' || key == '\r') {
		toggle_callers(facts, row);
	}
}

/* The last column stays empty, because terminals differ in whether filling it starts a new line. */
static const char *draw_line(const char *style, const char *text, struct terminal_size size)
{
	fputs(style, stdout);
	text = hot_print(text, size.columns - 1);
	fputs(END_LINE "\n", stdout);
	return text;
}

/* Long lines are wrapped. Returns the number of lines, which is at most half of the screen. */
static unsigned int draw_heading(const struct hot_facts *facts, const struct hot_list *list,
				 struct terminal_size size)
{
	char line[HOT_LINE_MAX];
	unsigned int used = 0;

	for (unsigned int i = 0; hot_format_heading(line, i, facts, list); i++) {
		for (const char *rest = line; *rest; used++) {
			if (used + 1 == size.rows / 2) {
				draw_line("", "(optop -b shows the rest of this)", size);
				return used + 1;
			}
			rest = draw_line("", rest, size);
		}
	}
	return used;
}

static void draw_view(struct terminal_size size)
{
	char line[HOT_LINE_MAX], what[HOT_NAME_MAX + 16] = "All processes";

	if (view.callers_of)
		snprintf(what, sizeof(what), "Callers of %s", callee.names[HOT_SYMBOL]);
	else if (view.pid != HOT_ALL_PIDS)
		snprintf(what, sizeof(what), "Process %" PRIu32, view.pid);
	snprintf(line, sizeof(line), "%s, by %s. %s", what, order_names[view.order], hint ?: "");
	draw_line("", line, size);
}

static void draw(const struct hot_facts *facts, const struct hot_list *list,
		 const struct hot_table *table)
{
	struct terminal_size size = terminal_size();
	size_t cursor = find_cursor(table), room, first;
	char line[HOT_LINE_MAX];

	fputs(HOME, stdout);
	room = size.rows - FIXED_LINES - draw_heading(facts, list, size);
	draw_view(size);
	draw_line("", hot_columns, size);
	first = cursor < room ? 0 : cursor + 1 - room;
	for (size_t i = first; i < first + room; i++) {
		*line = '\0';
		if (i < table->count)
			hot_format_row(line, table, &table->rows[i]);
		draw_line(i == cursor ? REVERSE : "", line, size);
	}
	hot_print("Up, Down: select   c: callers   p: its process   s: sort   q: quit", size.columns - 1);
	fputs(CLEAR_BELOW, stdout);
	fflush(stdout);
}

int hot_screen_update(const struct hot_facts *facts, const struct hot_list *list, int key)
{
	struct hot_table table;

	if (key) {
		if (hot_table_make(&table, list, &view))
			return -1;
		hint = NULL;
		obey(facts, &table, key);
		free(table.rows);
	}
	if (hot_table_make(&table, list, &view))
		return -1;
	draw(facts, list, &table);
	free(table.rows);
	return 0;
}
