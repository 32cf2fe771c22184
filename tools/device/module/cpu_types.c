// SPDX-License-Identifier: GPL-2.0
/* Looks up CPU types and their events, in the tables that the module also uses. */
#include <stdio.h>
#include <strings.h>

#include "tools/device/module/cpu_types.h"
#include "tools/device/os/message.h"
#include "tools/device/os/text.h"

/* Both lists have a CPU type "timer". Search this machine's architecture first. */
static const struct op_cpu_desc *const cpu_lists[] = {
#if defined(__arm__) || defined(__aarch64__)
	op_arm_cpus, op_x86_cpus,
#else
	op_x86_cpus, op_arm_cpus,
#endif
};

const struct op_cpu_desc *cpu_find(const char *cpu_type)
{
	for (size_t i = 0; i < ARRAY_SIZE(cpu_lists); i++) {
		const struct op_cpu_desc *cpu = op_cpu_desc_find(cpu_lists[i], cpu_type);

		if (cpu)
			return cpu;
	}
	fail("unknown CPU type \"%s\"; \"ophelp --list-cpu-types\" shows the known ones", cpu_type);
	return NULL;
}

bool cpu_is_x86(const struct op_cpu_desc *cpu)
{
	return op_cpu_desc_find(op_x86_cpus, cpu->cpu_type) == cpu;
}

bool cpu_has_counters(const struct op_cpu_desc *cpu)
{
	return strcmp(cpu->cpu_type, "timer") != 0;
}

const struct op_event_desc *cpu_event_at(const struct op_cpu_desc *cpu, unsigned int index)
{
	for (const struct op_event_desc *const *table = cpu->tables; *table; table++)
		for (const struct op_event_desc *event = *table; event->name; event++)
			if (!index--)
				return event;
	return NULL;
}

const struct op_event_desc *cpu_cycles_event(const struct op_cpu_desc *cpu)
{
	const struct op_event_desc *event;
	unsigned int i = 0;

	do {
		event = cpu_event_at(cpu, i++);
	} while (event->kind != OP_KIND_CYCLES);
	return event;
}

const struct op_event_desc *cpu_event_named(const struct op_cpu_desc *cpu, const char *name)
{
	const struct op_event_desc *event;

	if (!strcasecmp(name, "default"))
		return cpu_cycles_event(cpu);
	for (unsigned int i = 0; (event = cpu_event_at(cpu, i)); i++)
		if (!strcasecmp(event->name, name))
			break;
	return event;
}

void print_cpu_types(void)
{
	for (size_t i = 0; i < ARRAY_SIZE(cpu_lists); i++)
		for (const struct op_cpu_desc *cpu = cpu_lists[i]; cpu->cpu_type; cpu++)
			if (!i || cpu_has_counters(cpu))
				printf("%-20s %s\n", cpu->cpu_type, cpu->title);
}
