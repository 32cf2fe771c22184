/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Follows time through one recording, to tell which samples lie in a span. Samples carry
 * the time since boot; users give seconds from the first sample, or times of the wall clock.
 */
#ifndef OPROFILE_HOST_COMMON_SAMPLE_TIMES_H
#define OPROFILE_HOST_COMMON_SAMPLE_TIMES_H

#include "tools/host/common/base/span.h"
#include "tools/lib/perfdata/recording.h"

/* Set the first two fields, and zero the rest. */
struct op_sample_times {
	struct op_recording *recording;
	const struct op_span *span;
	uint64_t samples, in_span;	/* counted only if a span was given */

	bool begun;
	uint64_t origin, latest;	/* the times of the first and the last sample */
	size_t stream;			/* the recording's first_event, which identifies one */

	bool has_wall_clock;
	uint64_t to_wall;		/* added to a sample's time, gives the wall clock */
	int64_t first_wall;
	int64_t wall_start, wall_end;	/* of the span, where it is in clock times */
	size_t reading;			/* the index of the clock reading in use */
	uint64_t review_at, changes_seen;
};

/* The slow path of op_times_take(). */
void op_times_review(struct op_sample_times *times, uint64_t time);
/* Whether any time from @first to @last, both included, lies in the span. */
bool op_times_overlap(const struct op_sample_times *times, uint64_t first, uint64_t last);

static inline bool op_times_in_span(const struct op_sample_times *times, uint64_t time)
{
	return op_times_overlap(times, time, time);
}

/* Call this for every sample, in order. Returns whether it lies in the span. */
static inline bool op_times_take(struct op_sample_times *times, uint64_t time, uint64_t samples)
{
	if (time >= times->review_at || times->recording->clock_changes != times->changes_seen)
		op_times_review(times, time);
	times->latest = op_max(times->latest, time);
	if (!times->span->text)
		return true;
	times->samples += samples;
	if (!op_times_in_span(times, time))
		return false;
	times->in_span += samples;
	return true;
}

/* Returns the nanoseconds from the first sample to @time, or 0 if that is earlier. */
static inline uint64_t op_elapsed(const struct op_sample_times *times, uint64_t time)
{
	return times->begun && (int64_t)(time - times->origin) > 0 ? time - times->origin : 0;
}

/* The reading of the wall clock that applies to the latest sample, or NULL. */
static inline const struct op_clock_reading *op_times_reading(const struct op_sample_times *times)
{
	return times->has_wall_clock ? &times->recording->clock_readings.at[times->reading] : NULL;
}

/* Returns a text such as "0 to 5.301 s", with the wall clock's times if they are known. */
const char *op_times_text(const struct op_sample_times *times);
/* After the last sample: adds a notice that says how much of the recording the span took. */
void op_times_finish(const struct op_sample_times *times);
/* Exits, and says what span the recording has, if it has samples and the span took none. */
void op_require_span(const struct op_sample_times *times);

#endif /* OPROFILE_HOST_COMMON_SAMPLE_TIMES_H */
