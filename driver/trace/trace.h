/* SPDX-License-Identifier: GPL-2.0 */
/* The module's own trace events; Documentation/tracing.rst describes them. */
#undef TRACE_SYSTEM
#define TRACE_SYSTEM oprofile

#if !defined(OPROFILE_TRACE_H) || defined(TRACE_HEADER_MULTI_READ)
#define OPROFILE_TRACE_H

#include <linux/tracepoint.h>

#include "driver/trace/context.h"

#define OP_TRACE_NAME_MAX	24

DECLARE_EVENT_CLASS(pmu_access,
		    TP_PROTO(const char *name, int index, u64 value, unsigned long caller),
	TP_ARGS(name, index, value, caller),
	TP_STRUCT__entry(__array(char, reg, OP_TRACE_NAME_MAX)
			 __field(u64, value)
			 __field(void *, caller)),
	TP_fast_assign(memset(__entry->reg, 0, OP_TRACE_NAME_MAX);
		       snprintf(__entry->reg, OP_TRACE_NAME_MAX, index < 0 ? "%s" : "%s%d", name,
				index);
		       __entry->value = value;
		       __entry->caller = (void *)caller;),
	TP_printk("register=%s value=0x%08llx %pS", __entry->reg, __entry->value,
		  __entry->caller)
);

DEFINE_EVENT_CONDITION(pmu_access, pmu_read,
		       TP_PROTO(const char *name, int index, u64 value, unsigned long caller),
		       TP_ARGS(name, index, value, caller),
		       TP_CONDITION(op_may_trace()));

DEFINE_EVENT_CONDITION(pmu_access, pmu_write,
		       TP_PROTO(const char *name, int index, u64 value, unsigned long caller),
		       TP_ARGS(name, index, value, caller),
		       TP_CONDITION(op_may_trace()));

DECLARE_EVENT_CLASS(sample,
		    TP_PROTO(unsigned int slot, unsigned long ip),
	TP_ARGS(slot, ip),
	TP_STRUCT__entry(__field(unsigned int, slot)
			 __field(void *, ip)),
	TP_fast_assign(__entry->slot = slot;
		       __entry->ip = (void *)ip;),
	TP_printk("slot=%u %pS", __entry->slot, __entry->ip)
);

DEFINE_EVENT_CONDITION(sample, overflow,
		       TP_PROTO(unsigned int slot, unsigned long ip),
		       TP_ARGS(slot, ip),
		       TP_CONDITION(op_may_trace()));

DEFINE_EVENT_CONDITION(sample, loss,
		       TP_PROTO(unsigned int slot, unsigned long ip),
		       TP_ARGS(slot, ip),
		       TP_CONDITION(op_may_trace()));

TRACE_EVENT_CONDITION(sideband_loss,
		      TP_PROTO(unsigned long records),
	TP_ARGS(records),
	TP_CONDITION(op_may_trace()),
	TP_STRUCT__entry(__field(unsigned long, records)),
	TP_fast_assign(__entry->records = records;),
	TP_printk("records=%lu", __entry->records)
);

TRACE_EVENT_CONDITION(throttle,
		      TP_PROTO(u64 pause_ns),
	TP_ARGS(pause_ns),
	TP_CONDITION(op_may_trace()),
	TP_STRUCT__entry(__field(u64, pause_ns)),
	TP_fast_assign(__entry->pause_ns = pause_ns;),
	TP_printk("pause_ns=%llu", __entry->pause_ns)
);

#endif /* OPROFILE_TRACE_H */

#undef TRACE_INCLUDE_PATH
#define TRACE_INCLUDE_PATH driver/trace
#define TRACE_INCLUDE_FILE trace
#include <trace/define_trace.h>
