/* SPDX-License-Identifier: GPL-2.0 */
/* Describes an event as a perf_event_attr, both for the recording and for the perf back end. */
#ifndef OPROFILE_EVENT_ATTR_H
#define OPROFILE_EVENT_ATTR_H

#include "driver/run/arch.h"

static inline void op_attr_set_event(struct perf_event_attr *attr, const struct op_event *event,
				     u8 unwanted_modes)
{
	attr->type = PERF_TYPE_HARDWARE;
	if (event->is_wait) {
		attr->type = PERF_TYPE_SOFTWARE;
		attr->config = PERF_COUNT_SW_CONTEXT_SWITCHES;
	} else if (event->is_time) {
		attr->type = PERF_TYPE_SOFTWARE;
		attr->config = PERF_COUNT_SW_CPU_CLOCK;
	} else if (event->kind == OP_KIND_CYCLES) {
		attr->config = PERF_COUNT_HW_CPU_CYCLES;
	} else if (event->kind == OP_KIND_INSTRUCTIONS) {
		attr->config = PERF_COUNT_HW_INSTRUCTIONS;
	} else {
		attr->type = PERF_TYPE_RAW;
		attr->config = op_arch_raw_config(event);
	}
	attr->exclude_kernel = !!(unwanted_modes & PERF_RECORD_MISC_KERNEL);
	attr->exclude_user = !!(unwanted_modes & PERF_RECORD_MISC_USER);
}

#endif /* OPROFILE_EVENT_ATTR_H */
