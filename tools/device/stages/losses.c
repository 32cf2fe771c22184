// SPDX-License-Identifier: GPL-2.0
/* Stage: adds up the losses and throttles that the module reports, for the final summary. */
#include "tools/device/stages/stage.h"

static void take_record(struct stage *stage, struct perf_event_header *record)
{
	struct recording_totals *totals = &stage->context->totals;

	if (record->type == PERF_RECORD_LOST_SAMPLES)
		totals->lost += ((const struct op_lost_samples_record *)record)->lost;
	else if (record->type == PERF_RECORD_LOST)
		totals->sideband_lost += ((const struct op_lost_record *)record)->lost;
	else if (record->type == PERF_RECORD_THROTTLE)
		totals->throttles++;
	if (record->type == PERF_RECORD_LOST && record->misc & OP_MISC_LOST_MISSED)
		totals->sideband_missed += ((const struct op_lost_record *)record)->lost;
	stage_pass_record(stage, record);
}

const struct stage_ops losses_stage = {
	.take_record = take_record,
};
