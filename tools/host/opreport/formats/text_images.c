// SPDX-License-Identifier: GPL-2.0
/* Prints each application, with the images in which it ran indented below it. */
#include "tools/host/opreport/formats/text_images.h"

#include <inttypes.h>

#include "tools/host/common/base/text.h"
#include "tools/host/opreport/formats/text_columns.h"

#define TAB_WIDTH	8

static void print_heading(FILE *out, const struct table *table, const char *indent)
{
	print_titles(out, table, indent, COLUMN_WIDTH);
	fputs(indent, out);
	for (size_t i = 0; i < table->width; i++)
		fputs("  samples|      %|", out);
	fprintf(out, "\n%s", indent);
	for (size_t i = 0; i < table->width; i++)
		fputs("------------------", out);
	fputc('\n', out);
}

static void print_image(FILE *out, const struct table *table, const struct rows *rows,
			const struct row *row)
{
	size_t used = rows == &table->rows ? 0 : TAB_WIDTH, room = op_output_width(out);

	fputs(used ? "\t" : "", out);
	for (size_t i = 0; i < table->width; i++)
		used += fprintf(out, "%9" PRIu64 " %7s ", row->counts[i][NEW].samples,
				percent_text(row_percent(rows, row, i)).text);
	op_put_clipped(out, row->image, room - op_min(used, room));
	fputc('\n', out);
}

static bool has_dependents(const struct row *app)
{
	for (size_t i = 0; i < app->parts.list.count; i++) {
		if (strcmp(app->parts.list.at[i]->image, app->app) != 0)
			return true;
	}
	return false;
}

void print_images(FILE *out, const struct table *table)
{
	print_heading(out, table, "");
	for (size_t i = 0; i < table->rows.list.count; i++) {
		const struct row *app = table->rows.list.at[i];

		print_image(out, table, &table->rows, app);
		if (!has_dependents(app))
			continue;
		print_heading(out, table, "\t");
		for (size_t j = 0; j < app->parts.list.count; j++)
			print_image(out, table, &app->parts, app->parts.list.at[j]);
	}
}
