// SPDX-License-Identifier: GPL-2.0
/* Formats counts and percentages in OProfile's widths. */
#include "tools/host/opannotate/margin.h"

#include <inttypes.h>

#include "tools/host/common/base/text.h"
#include "tools/host/common/symbol_names.h"

#define COUNT_WIDTH	6
#define PERCENT_WIDTH	7

void put_counts(FILE *out, struct annotation *annotation, const void *owner, uint64_t position)
{
	for_each_column(column, annotation) {
		struct op_count count = *count_at(annotation, owner, position, column);
		double percent = op_percent(count, column->total);

		fprintf(out, "%s%*" PRIu64 " %*.*f", column == annotation->columns.at ? "" : " ",
			COUNT_WIDTH, count.samples, PERCENT_WIDTH, percent < 99.99995 ? 4 : 3, percent);
	}
}

void put_margin(FILE *out, struct annotation *annotation, const void *owner, uint64_t position)
{
	if (owner)
		put_counts(out, annotation, owner, position);
	else
		fprintf(out, "%*s",
			(int)annotation->columns.count * (COUNT_WIDTH + PERCENT_WIDTH + 2) - 1, "");
	fputs(" :", out);
}

void put_total(FILE *out, struct annotation *annotation, const struct function *function)
{
	fputs(" /* ", out);
	op_put_text(out, op_shown_name(function->symbol));
	fputs(" total: ", out);
	put_counts(out, annotation, function, TOTAL);
	fputs(" */", out);
}
