/* SPDX-License-Identifier: GPL-2.0 */
/* Applies --time to an Intel PT bundle. Seconds count from the first instruction of any thread. */
#ifndef OPROFILE_HOST_OPTRACE_BUNDLE_SPAN_H
#define OPROFILE_HOST_OPTRACE_BUNDLE_SPAN_H

#include "tools/host/common/sample_times.h"
#include "tools/lib/profile/profile.h"
#include "tools/lib/pt/decode.h"

struct bundle_span {
	const struct op_pt_bundle *bundle;
	bool is_given;			/* without --time, everything lies in the span */
	struct op_sample_times times;
};

/* Exits with an error if --time is given and no instruction of the bundle lies in the span. */
struct bundle_span bundle_span_of(struct op_profile *profile);
/* Whether the span overlaps the time between two TSCs. OP_PT_NO_TSC leaves that end open. */
bool span_overlaps(const struct bundle_span *span, uint64_t first_tsc, uint64_t last_tsc);

/* As op_pt_next(), but passes over the items outside the span. */
static inline bool next_in_span(const struct bundle_span *span, struct op_pt_decoder *decoder,
				struct op_pt_item *item)
{
	while (op_pt_next(decoder, item)) {
		if (!span->is_given ||
		    op_times_in_span(&span->times, op_pt_nanoseconds(&span->bundle->clock, item->tsc)))
			return true;
	}
	return false;
}

#endif /* OPROFILE_HOST_OPTRACE_BUNDLE_SPAN_H */
