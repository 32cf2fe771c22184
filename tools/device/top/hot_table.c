// SPDX-License-Identifier: GPL-2.0
/* Selects, merges and sorts the entries of a hot list, and prints them as plain text. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "tools/common/utf8.h"
#include "tools/device/os/clock.h"
#include "tools/device/os/message.h"
#include "tools/device/os/text.h"
#include "tools/device/top/hot_table.h"

#define CALLERS_PRINTED	3
/* UTF-8 takes three bytes or more for the characters that may be two columns wide. */
#define WIDE_LENGTH	3

const char *const hot_columns = " share     PID  process          image               function";

static enum hot_order order;

static int compare_places(const void *first, const void *second)
{
	const struct hot_row *a = first, *b = second;

	return strcmp(a->symbol, b->symbol) ?: strcmp(a->image, b->image) ?:
	       strcmp(a->process, b->process) ?: (a->pid > b->pid) - (a->pid < b->pid);
}

static int compare_for_display(const void *first, const void *second)
{
	const struct hot_row *a = first, *b = second;
	int result = order == HOT_BY_SYMBOL ? strcmp(a->symbol, b->symbol) :
		     order == HOT_BY_IMAGE ? strcmp(a->image, b->image) :
		     order == HOT_BY_PROCESS ? strcmp(a->process, b->process) : 0;

	return result ?: (a->weight < b->weight) - (a->weight > b->weight) ?: compare_places(a, b);
}

void hot_row_place(const struct hot_row *row, struct hot_place *place)
{
	place->pid = row->pid;
	copy_text(place->names[HOT_PROCESS], HOT_NAME_MAX, row->process);
	copy_text(place->names[HOT_IMAGE], HOT_NAME_MAX, row->image);
	copy_text(place->names[HOT_SYMBOL], HOT_NAME_MAX, row->symbol);
}

bool hot_row_is_at(const struct hot_row *row, const struct hot_place *place)
{
	return row->pid == place->pid && !compare_places(row, &(struct hot_row){
		0, place->pid, place->names[HOT_PROCESS], place->names[HOT_IMAGE],
		place->names[HOT_SYMBOL],
	});
}

static void add_row(struct hot_table *table, const struct hot_entry *entry, const struct hot_view *view)
{
	struct hot_row row = {
		entry->weight, entry->pid, entry->names[HOT_PROCESS], entry->names[HOT_IMAGE],
		entry->names[HOT_SYMBOL],
	};

	if ((view->pid != HOT_ALL_PIDS && row.pid != view->pid) ||
	    (view->callers_of && !hot_row_is_at(&row, view->callers_of)))
		return;
	if (view->callers_of) {
		row.image = entry->names[HOT_CALLER_IMAGE];
		row.symbol = entry->names[HOT_CALLER];
	}
	table->rows[table->count++] = row;
	table->weight += row.weight;
}

static void merge_equal_rows(struct hot_table *table)
{
	size_t count = table->count;

	qsort(table->rows, count, sizeof(*table->rows), compare_places);
	table->count = 0;
	for (size_t i = 0; i < count; i++) {
		if (table->count && !compare_places(&table->rows[table->count - 1], &table->rows[i]))
			table->rows[table->count - 1].weight += table->rows[i].weight;
		else
			table->rows[table->count++] = table->rows[i];
	}
}

int hot_table_make(struct hot_table *table, const struct hot_list *list, const struct hot_view *view)
{
	*table = (struct hot_table){ .rows = calloc(list->count + 1, sizeof(*table->rows)) };
	if (!table->rows)
		return fail("out of memory");
	for (size_t i = 0; i < HOT_BUCKETS; i++)
		for (const struct hot_entry *entry = list->buckets[i]; entry; entry = entry->next)
			add_row(table, entry, view);
	if (view->pid == HOT_ALL_PIDS && !view->callers_of)
		table->weight = list->weight;
	merge_equal_rows(table);
	order = view->order;
	qsort(table->rows, table->count, sizeof(*table->rows), compare_for_display);
	return 0;
}

static double share(const struct hot_table *table, uint64_t weight)
{
	return table->weight ? 100.0 * (double)weight / (double)table->weight : 0;
}

void hot_format_row(char line[HOT_LINE_MAX], const struct hot_table *table, const struct hot_row *row)
{
	snprintf(line, HOT_LINE_MAX, "%5.1f%% %7" PRIu32 "  %-16s %-19.19s %s", share(table, row->weight),
		 row->pid, row->process, row->image, row->symbol);
}

bool hot_format_heading(char line[HOT_LINE_MAX], unsigned int index, const struct hot_facts *facts,
			const struct hot_list *list)
{
	char advice[OP_THROTTLING_TEXT_SIZE];

	if (!index--)
		snprintf(line, HOT_LINE_MAX, "%s, %s back end: %" PRIu64 " samples in %.1f s, %" PRIu64 " lost",
			 facts->event, facts->backend, list->samples,
			 (double)(list->last_time - list->first_time) / NS_PER_SECOND, list->lost);
	else if (list->sideband_lost && !index--)
		snprintf(line, HOT_LINE_MAX,
			 "Warning: %" PRIu64 " process and mapping records were lost, so names may be missing or wrong.",
			 list->sideband_lost);
	else if (list->throttles && !index--)
		snprintf(line, HOT_LINE_MAX, "Warning: sampling was throttled %" PRIu64 " times. %s",
			 list->throttles, op_throttling_describe(&list->throttling, advice));
	else if (list->unlisted && !index--)
		snprintf(line, HOT_LINE_MAX, "Warning: the table is full, and %" PRIu64 " samples are in no row.",
			 list->unlisted);
	else if (index < facts->notice_count)
		snprintf(line, HOT_LINE_MAX, "Note: %s", facts->notices[index]);
	else
		return false;
	return true;
}

const char *hot_print(const char *text, unsigned int columns)
{
	while (*text) {
		size_t length = utf8_printable_length(text);
		unsigned int width = length < WIDE_LENGTH ? 1 : 2;

		if (width > columns)
			break;
		columns -= width;
		fwrite(length ? text : "?", 1, length ?: 1, stdout);
		text += length ?: 1;
	}
	return text;
}

static void print_line(const char *text)
{
	hot_print(text, 2 * HOT_LINE_MAX);
	putchar('\n');
}

static int print_callers(const struct hot_list *list, const struct hot_row *row)
{
	struct hot_place place;
	struct hot_view view = { .pid = HOT_ALL_PIDS, .callers_of = &place };
	char line[HOT_LINE_MAX];
	struct hot_table callers;

	hot_row_place(row, &place);
	if (hot_table_make(&callers, list, &view))
		return -1;
	for (size_t i = 0; i < callers.count && i < CALLERS_PRINTED; i++) {
		snprintf(line, sizeof(line), "%16s<- %.0f%% from %s", "",
			 share(&callers, callers.rows[i].weight), callers.rows[i].symbol);
		print_line(line);
	}
	free(callers.rows);
	return 0;
}

int hot_print_table(const struct hot_collector *collector, const struct hot_list *list, uint32_t pid,
		    size_t limit)
{
	const struct hot_view view = { .pid = pid };
	bool with_callers = collector->wants_callers && collector->facts.has_callers;
	char line[HOT_LINE_MAX];
	struct hot_table table;
	uint64_t left_out = 0;
	int result = 0;

	if (hot_table_make(&table, list, &view))
		return -1;
	for (unsigned int i = 0; hot_format_heading(line, i, &collector->facts, list); i++)
		print_line(line);
	print_line(hot_columns);
	for (size_t i = 0; i < table.count && !result; i++) {
		if (limit && i >= limit) {
			left_out += table.rows[i].weight;
			continue;
		}
		hot_format_row(line, &table, &table.rows[i]);
		print_line(line);
		result = with_callers ? print_callers(list, &table.rows[i]) : 0;
	}
	if (limit && table.count > limit)
		printf("The other %zu rows have %.1f%%.\n", table.count - limit, share(&table, left_out));
	free(table.rows);
	if (fflush(stdout))
		return fail("cannot write the table: %s", strerror(errno));
	return result;
}
