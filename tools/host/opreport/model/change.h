/* SPDX-License-Identifier: GPL-2.0 */
/* How much a part of a profile changed in a comparison, and whether chance can explain it. */
#ifndef OPROFILE_HOST_OPREPORT_MODEL_CHANGE_H
#define OPROFILE_HOST_OPREPORT_MODEL_CHANGE_H

#include "tools/host/opreport/model/report.h"

struct change {
	double points;			/* the new percentage less the old one */
	double cost;			/* the new sum of periods less the old one */
	bool share_is_noise, cost_is_noise;
};

/* Compares @counts, which belong to a function, a stack or any other part of @column. */
struct change change_of(const struct report *report, const struct column *column,
			const struct op_count counts[SIDES]);
/*
 * Returns about how many points a function with @percent of @column must change
 * by to stand out from the noise. That is 100 if a profile has no samples there.
 */
double noise_margin(const struct report *report, const struct column *column, double percent);

#endif /* OPROFILE_HOST_OPREPORT_MODEL_CHANGE_H */
