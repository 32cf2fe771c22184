// SPDX-License-Identifier: GPL-2.0
/* Look-ups in the event tables, for the module and the tools alike. */
#include "driver/uapi/event_table.h"

const struct op_cpu_desc *op_cpu_desc_find(const struct op_cpu_desc *cpus,
					   const char *cpu_type)
{
	for (; cpus->cpu_type; cpus++)
		if (!strcmp(cpus->cpu_type, cpu_type))
			return cpus;
	return NULL;
}

/* Prefers an event with exactly this unit mask to one whose mask_bits merely allow it. */
const struct op_event_desc *op_event_by_code(const struct op_cpu_desc *cpu,
					     unsigned int code,
					     unsigned int unit_mask)
{
	const struct op_event_desc *const *table, *event, *allowed = NULL;

	for (table = cpu->tables; *table; table++) {
		for (event = *table; event->name; event++) {
			if (event->code != code)
				continue;
			if (event->unit_mask == unit_mask)
				return event;
			if (!allowed && event->mask_bits &&
			    !(unit_mask & ~event->mask_bits))
				allowed = event;
		}
	}
	return allowed;
}
