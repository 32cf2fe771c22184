// SPDX-License-Identifier: GPL-2.0
/* Fuzzes event specifications. The first byte chooses the CPU type, and the rest is the text. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "selftests/fuzz/fuzz.h"
#include "tools/device/module/event_spec.h"

static const struct op_cpu_desc *choose_cpu(uint8_t choice)
{
	const struct op_cpu_desc *cpus = choice & 1 ? op_arm_cpus : op_x86_cpus;
	unsigned int count = 1;

	while (cpus[count].cpu_type)
		count++;
	return &cpus[choice / 2 % count];
}

static void check_ranges(const struct event *event)
{
	assert(event->count >= 1 && event->count <= OP_MAX_PERIOD);
	assert(event->code <= 0xfff && event->unit_mask <= 0xff);
	assert(!(event->extra & ~X86_EXTRA_BITS));
	assert((event->kernel | event->user) == 1);
}

static void check_other_spelling(const struct op_cpu_desc *cpu, const char *spec,
				 const struct event *event)
{
	char *other = untidy(spec, ":");
	struct event same;

	for (char *c = other; *c; c++)
		*c = (char)(islower((unsigned char)*c) ? toupper(*c) : tolower((unsigned char)*c));
	/* Skip text with a byte order mark: it is ignored only at the very start of a field. */
	if (strlen(other) < EVENT_SPEC_MAX && !strchr(spec, '\xef')) {
		int failed = event_parse(cpu, other, &same);

		assert(!failed && !strcmp(event->name, same.name));
		assert(!memcmp(&event->code, &same.code, sizeof(same) - offsetof(struct event, code)));
	}
	free(other);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const struct op_cpu_desc *cpu;
	struct event event;
	unsigned int slot;
	char *spec;

	if (!size)
		return 0;
	cpu = choose_cpu(*data);
	spec = strndup((const char *)data + 1, size - 1);
	if (!event_parse(cpu, spec, &event)) {
		check_ranges(&event);
		check_other_spelling(cpu, spec, &event);
	}
	if (!event_parse_slot(cpu, spec, &event, &slot)) {
		check_ranges(&event);
		assert(slot < OP_MAX_SLOTS);
	}
	free(spec);
	return 0;
}
