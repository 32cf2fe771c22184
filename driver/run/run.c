// SPDX-License-Identifier: GPL-2.0
/* Fills in a run: its events, its remarks, and the reason for refusing it. */
#include <linux/kernel.h>
#include <linux/string.h>

#include "driver/run/run.h"

const char *const op_choice_names[OP_NR_CHOICES] = {
	[OP_AUTO]	= "auto",
	[OP_NATIVE]	= "native",
	[OP_PERF]	= "perf",
	[OP_POLL]	= "poll",
	[OP_TIMER]	= "timer",
};

struct op_event *op_run_add_event(struct op_run *run)
{
	struct op_event *event = &run->events[run->nr_events];

	event->run = run;
	event->index = run->nr_events++;
	return event;
}

void op_run_number_events(struct op_run *run, u64 first_id)
{
	unsigned int index;

	for (index = 0; index < op_nr_event_ids(run); index++)
		run->events[index].id = first_id + index;
}

/* Adds a sentence to the run's remarks, unless it is there already or there is no room. */
void op_remark(struct op_run *run, enum op_remark kind, const char *format, ...)
{
	char text[OP_REMARK_MAX] = { kind };
	const char *earlier;
	va_list args;
	size_t size;

	va_start(args, format);
	size = 1 + vscnprintf(text + 1, sizeof(text) - 1, format, args) + 1;
	va_end(args);

	op_for_each_remark(earlier, run, 0)
		if (!strcmp(earlier, text))
			return;
	if (size > sizeof(run->remarks) - run->remarks_length)
		return;
	memcpy(run->remarks + run->remarks_length, text, size);
	run->remarks_length += size;
}

/* Records why @run cannot start, as a clause without a full stop. Returns @error. */
int op_refuse(struct op_run *run, int error, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	vsnprintf(run->refusal, sizeof(run->refusal), format, args);
	va_end(args);
	return error;
}
