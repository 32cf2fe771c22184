// SPDX-License-Identifier: GPL-2.0
/* Tests every function of a comparison, whatever --threshold hides, and explains the verdict. */
#include "tools/host/opreport/gate.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "tools/host/common/base/messages.h"
#include "tools/host/opreport/model/change.h"
#include "tools/host/opreport/model/describe.h"

/* If noise can move a share by more points than this, a pass would mean nothing. */
#define USELESS_MARGIN	10.0
/* Noise moves a share most when it is half of the profile. */
#define NOISIEST_PERCENT	50.0
/* Keeps rounding from failing a growth of exactly the limit. */
#define ROUNDING	1e-9

static struct op_count old_count(struct column *column, const struct place *place)
{
	size_t number = op_tally_find(&column->places[OLD], place);

	return op_tally_row(&column->places[OLD], number)->count;
}

/* Returns whether a function regressed. Sets @noisiest to the percentage that noise moves most. */
static bool name_regressions(const struct report *report, struct column *column, double points,
			     double *noisiest)
{
	bool found = false;

	for (size_t i = 0; i < column->places[NEW].count; i++) {
		const struct place *place = op_tally_key(&column->places[NEW], i);
		struct op_count counts[SIDES] = {
			[NEW] = op_tally_row(&column->places[NEW], i)->count,
			[OLD] = old_count(column, place),
		};
		struct change change = change_of(report, column, counts);
		double percent = op_percent(counts[NEW], report_total(report, column, NEW));

		if (fabs(percent - NOISIEST_PERCENT) < fabs(*noisiest - NOISIEST_PERCENT))
			*noisiest = percent;
		if (change.points <= points + ROUNDING || change.share_is_noise)
			continue;
		op_warn("regression: %s in %s grew by %.2f points, from %.2f%% to %.2f%% of %s",
			place->function->name, place->function->image_name, change.points,
			percent - change.points, percent, column_title(report, column));
		found = true;
	}
	return found;
}

static int judge_column(const struct report *report, struct column *column, double points)
{
	uint64_t before = report_total(report, column, OLD).samples;
	uint64_t now = report_total(report, column, NEW).samples;
	double noisiest = 0, margin;

	if (name_regressions(report, column, points, &noisiest))
		return EXIT_REGRESSION;
	margin = noise_margin(report, column, NOISIEST_PERCENT);
	if (margin > fmax(points, USELESS_MARGIN)) {
		op_warn("too few samples to decide: with %" PRIu64 " old and %" PRIu64
			" new ones of %s, noise can hide a growth of %.1f points; record for longer",
			before, now, column_title(report, column), margin);
		return EXIT_FAILURE;
	}
	margin = noise_margin(report, column, noisiest);
	if (margin > points)
		op_warn("warning: too few samples to see every growth above %g points: with %" PRIu64
			" old and %" PRIu64 " new ones of %s, noise can hide %.2f",
			points, before, now, column_title(report, column), margin);
	return EXIT_SUCCESS;
}

int run_gate(const struct report *report, double points)
{
	int worst = EXIT_SUCCESS;

	for (size_t i = 0; i < report->columns.count; i++) {
		int status = judge_column(report, report->columns.at[i], points);

		worst = status > worst ? status : worst;
	}
	return worst;
}
