// SPDX-License-Identifier: GPL-2.0
/* Finds the times that a bundle covers, and compares time stamps with --time. */
#include "tools/host/optrace/bundle_span.h"

#include "tools/host/common/input.h"
#include "tools/host/common/shared_options.h"

/*
 * This reads the whole bundle as a report does. So a span means the same instructions in
 * every command, whichever threads it shows, and an empty one is refused before any output.
 */
struct bundle_span bundle_span_of(struct op_profile *profile)
{
	struct bundle_span span = {
		profile->bundle, op_shared.span.text, { &profile->recording, &op_shared.span },
	};
	struct op_record record;

	while (span.is_given && op_next_sample(profile, &record))
		op_times_take(&span.times, record.time, record.sample.count);
	op_times_finish(&span.times);
	op_require_span(&span.times);
	return span;
}

bool span_overlaps(const struct bundle_span *span, uint64_t first_tsc, uint64_t last_tsc)
{
	const struct op_pt_clock *clock = &span->bundle->clock;

	return !span->is_given ||
	       op_times_overlap(&span->times, op_pt_nanoseconds(clock, first_tsc),
				op_pt_nanoseconds(clock, last_tsc) ?: span->times.latest);
}
