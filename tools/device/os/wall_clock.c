// SPDX-License-Identifier: GPL-2.0
/* Remembers the steps of the wall clock, so that file timestamps keep their meaning. */
#include <sys/param.h>

#include "tools/device/os/clock.h"
#include "tools/device/os/wall_clock.h"

#define SPANS_KEPT	16

/*
 * Between two steps, the wall clock is ahead of the monotonic clock by a constant offset; NTP
 * slews both alike. A step is only known to lie between two looks at the clocks, so neighbouring
 * spans overlap by that interval.
 */
static struct span {
	int64_t min_offset, max_offset;
	int64_t start, end;
} spans[SPANS_KEPT];
static unsigned int span_count;

void wall_clock_watch(void)
{
	struct span *last = &spans[(span_count - 1) % SPANS_KEPT];
	int64_t before = (int64_t)now_ns();
	int64_t wall = (int64_t)clock_ns(CLOCK_REALTIME);
	int64_t after = (int64_t)now_ns();
	struct span seen = { wall - after, wall - before, last->end, after };

	last->end = after;
	if (!span_count || seen.min_offset > last->max_offset || seen.max_offset < last->min_offset) {
		spans[span_count++ % SPANS_KEPT] = seen;
		return;
	}
	last->min_offset = MAX(last->min_offset, seen.min_offset);
	last->max_offset = MIN(last->max_offset, seen.max_offset);
}

bool stamped_after(struct timespec stamp, uint64_t time)
{
	wall_clock_watch();
	for (const struct span *span = spans; span < spans + MIN(span_count, SPANS_KEPT); span++) {
		int64_t made = (int64_t)(timespec_ns(stamp) - span->max_offset);

		if (made > (int64_t)time && made >= span->start - (int64_t)FILE_TIME_SLACK &&
		    made <= span->end)
			return true;
	}
	return false;
}
