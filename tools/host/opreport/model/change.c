// SPDX-License-Identifier: GPL-2.0
/*
 * Tests changes against sampling noise, with the likelihood-ratio test (G-test). Unlike
 * a test of standard errors, it also holds where one profile has very few samples.
 */
#include "tools/host/opreport/model/change.h"

#include <math.h>

/*
 * The chance that noise alone makes any function of a report seem to have grown. Each
 * function gets a part of it in proportion to its share, so the chance stays the same
 * however many functions there are, and the hot ones are tested most keenly.
 */
#define FALSE_ALARM_CHANCE	0.005
#define MAX_DEVIATIONS		40

/*
 * Returns the events that one independent sample stands for. With equal periods that is
 * the period. Unequal ones make a profile noisier, as if it had fewer, heavier samples.
 */
static double weight_of(const struct column *column, enum side side)
{
	const struct event *event = column->event;

	return event->total[side].period ?
	       event->squared_periods[side] / (double)event->total[side].period : 1;
}

static double cost_of(const struct column *column, struct op_count count, enum side side)
{
	return (double)(column->event->total[side].period ? count.period : count.samples);
}

static double effective_samples(const struct column *column, struct op_count count, enum side side)
{
	return cost_of(column, count, side) / weight_of(column, side);
}

/* The chance that a normal variable is more than @deviations above its mean. */
static double tail_chance(double deviations)
{
	return erfc(deviations / M_SQRT2) / 2;
}

static double allowed_chance(const struct report *report, double share)
{
	return FALSE_ALARM_CHANCE * share / (double)report->columns.count;
}

/* The G statistic for @seen samples, if they should be split in proportion to @expected. */
static double deviance(const double seen[SIDES], const double expected[SIDES])
{
	double scale = (seen[NEW] + seen[OLD]) / (expected[NEW] + expected[OLD]), sum = 0;

	for (enum side side = NEW; side < SIDES; side++) {
		if (seen[side] > 0)
			sum += 2 * seen[side] * log(seen[side] / (expected[side] * scale));
	}
	return fmax(sum, 0);
}

struct change change_of(const struct report *report, const struct column *column,
			const struct op_count counts[SIDES])
{
	double part[SIDES], rest[SIDES], whole[SIDES], rates[SIDES], percent[SIDES], allowed;
	struct change change = { .share_is_noise = true, .cost_is_noise = true };

	for (enum side side = NEW; side < SIDES; side++) {
		struct op_count total = report_total(report, column, side);

		percent[side] = op_percent(counts[side], total);
		part[side] = effective_samples(column, counts[side], side);
		whole[side] = effective_samples(column, total, side);
		rest[side] = whole[side] - part[side];
		/* At an equal cost, the profile with the shorter period has more samples. */
		rates[side] = 1 / weight_of(column, side);
	}
	change.points = percent[NEW] - percent[OLD];
	change.cost = cost_of(column, counts[NEW], NEW) - cost_of(column, counts[OLD], OLD);
	if (whole[NEW] <= 0 || whole[OLD] <= 0)
		return change;
	allowed = allowed_chance(report, (part[NEW] + part[OLD]) / (whole[NEW] + whole[OLD]));
	change.share_is_noise =
		tail_chance(sqrt(deviance(part, whole) + deviance(rest, whole))) >= allowed;
	change.cost_is_noise = tail_chance(sqrt(deviance(part, rates))) >= allowed;
	return change;
}

double noise_margin(const struct report *report, const struct column *column, double percent)
{
	double share = percent / 100, variance = 0, deviations = 0;

	for (enum side side = NEW; side < SIDES; side++) {
		double whole = effective_samples(column, report_total(report, column, side), side);

		if (whole <= 0)
			return 100;
		variance += share * (1 - share) / whole;
	}
	while (deviations < MAX_DEVIATIONS && tail_chance(deviations) >= allowed_chance(report, share))
		deviations += 0.01;
	return fmin(100 * deviations * sqrt(variance), 100);
}
