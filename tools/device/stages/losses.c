// SPDX-License-Identifier: GPL-2.0
/* Stage: adds up the losses and throttles that the module reports, for the final summary. */
#include <string.h>

#include "tools/device/os/text.h"
#include "tools/device/stages/stage.h"

/* THROTTLE records name a run's first event, whose attr follows the note of the back end. */
static bool expects_first_event;
static uint64_t first_count;

static void watch_events(const struct perf_event_header *record)
{
	struct perf_event_attr attr = { };

	if (record->type == OP_RECORD_NOTE &&
	    after_prefix(((const struct op_note_record *)record)->text, OP_NOTE_BACKEND "="))
		expects_first_event = true;
	if (record->type != OP_RECORD_ATTR || !expects_first_event)
		return;
	memcpy(&attr, ((const struct op_attr_record *)record)->attr, OP_ATTR_SIZE);
	first_count = attr.sample_period;
	expects_first_event = false;
}

static void add_throttle(struct recording_totals *totals, const struct op_throttle_record *record)
{
	totals->throttles++;
	/* The module of the first release gives no figures. */
	if (record->header.size >= sizeof(*record))
		op_throttling_add(&totals->throttling, record->figures, first_count);
}

static void take_record(struct stage *stage, struct perf_event_header *record)
{
	struct recording_totals *totals = &stage->context->totals;

	if (record->type == PERF_RECORD_LOST_SAMPLES)
		totals->lost += ((const struct op_lost_samples_record *)record)->lost;
	else if (record->type == PERF_RECORD_LOST)
		totals->sideband_lost += ((const struct op_lost_record *)record)->lost;
	else if (record->type == PERF_RECORD_THROTTLE)
		add_throttle(totals, (const struct op_throttle_record *)record);
	else
		watch_events(record);
	if (record->type == PERF_RECORD_LOST && record->misc & OP_MISC_LOST_MISSED)
		totals->sideband_missed += ((const struct op_lost_record *)record)->lost;
	stage_pass_record(stage, record);
}

const struct stage_ops losses_stage = {
	.take_record = take_record,
	.ignores_user_mappings = true,
};
