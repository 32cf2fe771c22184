// SPDX-License-Identifier: GPL-2.0
/* Adds up a recording's THROTTLE records, and says what they cost and what would avoid them. */
#include "tools/common/throttling.h"

#include <inttypes.h>
#include <stdio.h>

void op_throttling_add(struct op_throttling *sum, struct op_throttle_figures figures,
		       uint64_t count)
{
	sum->pause_us += figures.pause_us;
	sum->by_perf += !figures.pause_us;
	if (count <= OP_MAX_PERIOD && count * figures.count_factor > sum->needed) {
		sum->count = count;
		sum->needed = count * figures.count_factor;
	}
}

const char *op_throttling_describe(const struct op_throttling *sum,
				   char text[OP_THROTTLING_TEXT_SIZE])
{
	char *at = text, *end = text + OP_THROTTLING_TEXT_SIZE;

	if (sum->pause_us)
		at += snprintf(at, end - at, "Sampling paused for %" PRIu64 " ms of CPU time. ",
			       (sum->pause_us + 500) / 1000);
	if (sum->needed)
		at += snprintf(at, end - at,
			       "Counts %" PRIu64 " times as large would avoid that: %" PRIu64 " in place of %" PRIu64 ". ",
			       sum->needed / sum->count, sum->needed, sum->count);
	else if (sum->pause_us)
		at += snprintf(at, end - at,
			       "Polling ignores the count, so record fewer events or shallower call graphs. ");
	if (sum->by_perf)
		at += snprintf(at, end - at,
			       "The kernel's perf paused sampling %" PRIu64 " times, until its next tick; raise kernel.perf_event_max_sample_rate or the count. ",
			       sum->by_perf);
	if (at == text)
		return "No samples were taken meanwhile; use a larger count.";
	at[-1] = '\0';
	return text;
}
