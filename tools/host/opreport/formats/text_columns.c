// SPDX-License-Identifier: GPL-2.0
/* Formats percentages and column titles for the text format. */
#include "tools/host/opreport/formats/text_columns.h"

#include "tools/host/common/base/string_pool.h"
#include "tools/host/common/base/text.h"
#include "tools/host/common/shared_options.h"
#include "tools/host/opreport/model/describe.h"

struct percent_text percent_text(double percent)
{
	struct percent_text result = { "0" };

	if (percent > 0)
		snprintf(result.text, sizeof(result.text), "%.*f", percent < 99.99995 ? 4 : 3,
			 percent);
	return result;
}

enum title { TITLE_EVENT, TITLE_PART, TITLE_TASK, TITLES };

static const char *title_of(const struct report *report, const struct column *column,
			    enum title title)
{
	const struct op_event *event = column->event->first;

	if (title == TITLE_EVENT)
		return op_keep(op_format("%s:%llu", event->name, event->attr.sample_period));
	return title == TITLE_PART ? column_part(report, column) : column->task_name ?: "";
}

void print_titles(FILE *out, const struct table *table, const char *indent, size_t width)
{
	unsigned int separated = table->report->options.separated;
	const bool shown[TITLES] = {
		!separated || table->report->events.count > 1, separated, separated & OP_AXIS_TGID,
	};

	for (enum title title = 0; title < TITLES; title++) {
		if (!shown[title])
			continue;
		fputs(indent, out);
		for (size_t i = 0; i < table->width; i++) {
			const char *text = title_of(table->report, table->columns[i], title);
			size_t length = op_min(op_put_text(NULL, text), width - 1);

			fprintf(out, "%*s", (int)(width - 1 - length), "");
			op_put_clipped(out, text, width - 1);
			fputc('|', out);
		}
		fputc('\n', out);
	}
}
