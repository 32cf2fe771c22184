// SPDX-License-Identifier: GPL-2.0
/* Relates the times of samples to the wall clock, across its steps and across streams. */
#include "tools/host/common/sample_times.h"

#include <inttypes.h>

#include "tools/host/common/base/messages.h"
#include "tools/host/common/base/string_pool.h"

static bool needs_wall_clock(const struct op_span *span)
{
	return op_is_wall_time(&span->start) || op_is_wall_time(&span->end);
}

/* A stream that was recorded after a reboot has earlier times. It continues where the last ended. */
static void begin_stream(struct op_sample_times *times, uint64_t time)
{
	time = times->recording->earliest_time ?: time;
	if (!times->begun || time < times->latest) {
		times->origin = time - op_elapsed(times, times->latest);
		times->latest = time;
	}
	times->stream = times->recording->first_event;
	times->reading = 0;
}

/* Each reading of the wall clock applies from its own time until the next one's. */
static void choose_reading(struct op_sample_times *times, uint64_t time)
{
	const struct op_clock_reading *readings = times->recording->clock_readings.at;
	size_t count = times->recording->clock_readings.count;
	const struct op_span *span = times->span;
	int64_t near;

	while (times->reading + 1 < count && readings[times->reading + 1].time <= time)
		times->reading++;
	if (times->reading + 1 < count)
		times->review_at = readings[times->reading + 1].time;
	times->to_wall = readings[times->reading].wall - readings[times->reading].time;
	near = (int64_t)(times->origin + times->to_wall);
	if (op_is_wall_time(&span->start))
		times->wall_start = op_wall_time_of(&span->start, near);
	if (op_is_wall_time(&span->end))
		times->wall_end = op_wall_time_of(&span->end, near);
}

void op_times_review(struct op_sample_times *times, uint64_t time)
{
	const struct op_recording *recording = times->recording;

	if (!times->begun || times->stream != recording->first_event)
		begin_stream(times, time);
	times->changes_seen = recording->clock_changes;
	times->review_at = UINT64_MAX;
	times->has_wall_clock = (times->has_wall_clock || !times->begun) &&
				times->reading < recording->clock_readings.count;
	if (times->has_wall_clock)
		choose_reading(times, time);
	else if (needs_wall_clock(times->span))
		op_die("%s does not note the wall clock; give the span in seconds from its start",
		       recording->name);
	if (!times->begun)
		times->first_wall = (int64_t)(time + times->to_wall);
	times->begun = true;
}

static bool is_before(const struct op_sample_times *times, uint64_t time,
		      const struct op_moment *moment, int64_t wall)
{
	if (!op_is_wall_time(moment))
		return op_elapsed(times, time) < (uint64_t)moment->ns;
	return !times->begun || (int64_t)(time + times->to_wall) < wall;
}

bool op_times_overlap(const struct op_sample_times *times, uint64_t first, uint64_t last)
{
	const struct op_span *span = times->span;

	return !is_before(times, last, &span->start, times->wall_start) &&
	       (span->end.kind == OP_MOMENT_OPEN ||
		is_before(times, first, &span->end, times->wall_end));
}

const char *op_times_text(const struct op_sample_times *times)
{
	double seconds = (double)op_elapsed(times, times->latest) / OP_NS_PER_SECOND;
	const char *text = op_keep(op_format("0 to %.*f s", seconds < 0.1 ? 6 : 3, seconds));

	if (!times->has_wall_clock)
		return text;
	return op_keep(op_format("%s (%s to %s)", text, op_wall_time_text(times->first_wall),
				 op_wall_time_text((int64_t)(times->latest + times->to_wall))));
}

void op_times_finish(const struct op_sample_times *times)
{
	struct op_recording *recording = times->recording;
	const char *window = op_recording_note(recording, OP_NOTE_AGGREGATE);

	if (!times->samples)
		return;
	if (!times->latest)
		op_die("%s holds no times, so a span cannot be taken from it", recording->name);
	op_notify(recording, OP_NOTICE_RUN, "Only the span %s of %s: %" PRIu64 " of %" PRIu64 " samples.",
		  times->span->text, op_times_text(times), times->in_span, times->samples);
	if (window)
		op_notify(recording, OP_NOTICE_RUN,
			  "Warning: the recording is aggregated, so a sample's time may be up to %s s early.",
			  window);
}

void op_require_span(const struct op_sample_times *times)
{
	if (times->samples && !times->in_span)
		op_die("no sample lies in the span %s; %s spans %s", times->span->text,
		       times->recording->name, op_times_text(times));
}
