// SPDX-License-Identifier: GPL-2.0
/*
 * Writes the notice about late samples. Such a sample is taken where interrupts come back
 * on, which may be far from the code that spent the time: a busy interrupt handler appears
 * as the idle loop. So the notice names the functions whose share is partly of that kind.
 */
#include "tools/lib/profile/late_samples.h"

#include <stdlib.h>

#define MIN_PERCENT	1.0
#define MAX_PLACES	5

struct place {
	const struct op_column *column;
	struct op_image *image;
	struct op_symbol *symbol;
};

void op_late_samples_add(struct op_tally *places, const struct op_record *record,
			 struct op_image *image, struct op_symbol *symbol)
{
	struct place place = { record->event->column, image, symbol };

	if (!places->key_size)
		*places = OP_TALLY(struct place);
	op_tally_add(places, &place, op_count_of(record));
}

static double percent_of(const struct op_column *column, uint64_t period)
{
	return column->period ? 100 * (double)period / (double)column->period : 0;
}

/* The places that a column's notice names, the heaviest first. */
struct leaders {
	const struct op_tally_row *rows[MAX_PLACES];
};

static void rank(struct leaders *leaders, const struct op_tally_row *row)
{
	for (size_t i = 0; row && i < MAX_PLACES; i++) {
		const struct op_tally_row *held = leaders->rows[i];

		if (!held || held->count.period < row->count.period) {
			leaders->rows[i] = row;
			row = held;
		}
	}
}

static void notify(struct op_recording *recording, const struct op_column *column,
		   const struct leaders *leaders)
{
	char *list = op_format("%s", "");

	for (size_t i = 0; i < MAX_PLACES && leaders->rows[i]; i++) {
		const struct place *place = (const void *)leaders->rows[i]->key;
		char *longer = op_format("%s%s %s %.1f%%", list, i ? "," : ":",
					 place->symbol ? op_symbol_name(place->symbol) :
							 place->image->name,
					 percent_of(column, leaders->rows[i]->count.period));

		free(list);
		list = longer;
	}
	op_notify(recording, OP_NOTICE_RUN,
		  "Late samples: %.1f%% of %s stands for time with interrupts off or in a handler. It is shown where interrupts came back on%s.",
		  percent_of(column, column->late_period), column->event->name, list);
	free(list);
}

void op_late_samples_notify(const struct op_tally *places, struct op_recording *recording)
{
	struct leaders *leaders = op_alloc(recording->columns.count + 1, sizeof(*leaders));

	for (size_t i = 0; i < places->count; i++) {
		const struct op_tally_row *row = op_tally_row(places, i);
		const struct place *place = op_tally_key(places, i);

		if (percent_of(place->column, row->count.period) >= MIN_PERCENT)
			rank(&leaders[place->column->index], row);
	}
	for (size_t i = 0; i < recording->columns.count; i++) {
		const struct op_column *column = recording->columns.at[i];

		if (percent_of(column, column->late_period) >= MIN_PERCENT)
			notify(recording, column, &leaders[i]);
	}
	free(leaders);
}
