/* SPDX-License-Identifier: GPL-2.0 */
/* Applies --time and comm: to the samples, or other items, of a subcommand's one input. */
#ifndef OPROFILE_HOST_OPTRACE_FILTER_H
#define OPROFILE_HOST_OPTRACE_FILTER_H

#include "tools/host/common/sample_times.h"
#include "tools/host/common/spec.h"

struct filter {
	struct op_spec spec;
	struct op_sample_times times;
	bool seen, taken;		/* whether any sample was */
};

/* Makes a filter, and removes its comm: operands from @argv, whose operands begin at @first. */
struct filter take_filter(int *argc, char **argv, int first);
void filter_begin(struct filter *filter, struct op_recording *recording);
/* Frees the filter. Exits with an error if there were samples and it took none. */
void filter_end(struct filter *filter);

/* Call this for every sample, in order. @name is its thread's. */
static inline bool filter_takes(struct filter *filter, uint64_t time, const char *name,
				uint64_t samples)
{
	bool takes = op_times_take(&filter->times, time, samples) &&
		     op_spec_takes_name(&filter->spec, name);

	filter->seen = true;
	filter->taken |= takes;
	return takes;
}

static inline bool filter_has_names(const struct filter *filter)
{
	return filter->spec.values[OP_TAG_COMM].count;
}

static inline bool filter_narrows(const struct filter *filter)
{
	return filter->spec.span.text || filter_has_names(filter);
}

#endif /* OPROFILE_HOST_OPTRACE_FILTER_H */
