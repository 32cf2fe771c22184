// SPDX-License-Identifier: GPL-2.0
/*
 * Stage: notes the wall clock again when it has been stepped, as NTP does on a board without
 * an RTC, or when the machine has been suspended. The module notes it only at a stream's start.
 */
#include <stdlib.h>

#include "tools/device/os/clock.h"
#include "tools/device/stages/stage.h"

#define SMALLEST_STEP_NS	10000000

static struct op_clock_record noted;
static uint64_t checked_at;	/* when the clock last agreed with that record */

static void check_clock(struct stage *stage)
{
	uint64_t now = clock_ns(CLOCK_MONOTONIC), to_wall = clock_ns(CLOCK_REALTIME) - now;

	/* Being preempted between those two readings would look like a step. */
	if (clock_ns(CLOCK_MONOTONIC) - now > SMALLEST_STEP_NS / 4)
		return;
	if (llabs((int64_t)(to_wall - (noted.wall - noted.time))) >= SMALLEST_STEP_NS) {
		struct op_clock_record record;

		/*
		 * The step came at some time since the last check. Date it then, so that
		 * every line logged after the step finds its samples.
		 */
		noted.time = checked_at;
		noted.wall = checked_at + to_wall;
		record = noted;
		stage_pass_record(stage, &record.header);
	}
	checked_at = now;
}

static void begin(struct stage *stage)
{
	(void)stage;
	checked_at = 0;
}

static void take_record(struct stage *stage, struct perf_event_header *record)
{
	const struct op_clock_record *clock = (const struct op_clock_record *)record;

	if (record->type == OP_RECORD_FEATURE && clock->feature == OP_FEATURE_CLOCK_DATA) {
		noted = *clock;
		checked_at = noted.time;
	}
	/* Readers deliver a round's samples after its end, so they get this record in time. */
	if (record->type == OP_RECORD_FINISHED_ROUND && checked_at)
		check_clock(stage);
	stage_pass_record(stage, record);
}

const struct stage_ops clock_steps_stage = {
	.begin = begin,
	.take_record = take_record,
	.ignores_user_mappings = true,
};
