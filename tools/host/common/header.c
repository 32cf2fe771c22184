// SPDX-License-Identifier: GPL-2.0
/* Prints the header of a report, and the notices of a recording. */
#include "tools/host/common/header.h"

#include <stdlib.h>

#include "driver/uapi/event_table.h"
#include "tools/host/common/base/messages.h"
#include "tools/host/common/base/string_pool.h"
#include "tools/host/common/base/text.h"
#include "tools/host/common/shared_options.h"
#include "tools/lib/perfdata/event.h"

static const struct op_cpu_desc *find_cpu(const struct op_recording *recording)
{
	const char *type = op_recording_note(recording, OP_NOTE_CPU_TYPE);

	if (!type)
		return NULL;
	return op_cpu_desc_find(op_arm_cpus, type) ?: op_cpu_desc_find(op_x86_cpus, type);
}

/* Reads the speed from a CPU name such as "... @ 2.40GHz". Like OProfile, gives 0 if unknown. */
static double speed_in_mhz(const char *description)
{
	const char *at = description ? strstr(description, "@ ") : NULL;
	char *unit = NULL;
	double speed = at ? strtod(at + 2, &unit) : 0;

	return unit && op_starts_with(unit, "GHz") ? speed * 1000 : 0;
}

static void print_cpu(FILE *out, const struct op_recording *recording,
		      const struct op_cpu_desc *cpu)
{
	const char *title = cpu ? cpu->title : recording->cpu_description;

	fputs("CPU: ", out);
	op_put_text(out, title ?: recording->arch ?: "unknown");
	fprintf(out, ", speed %.0f MHz (estimated)\n", speed_in_mhz(recording->cpu_description));
}

static void print_event(FILE *out, const struct op_event *event, const struct op_cpu_desc *cpu)
{
	const struct perf_event_attr *attr = &event->attr;
	const struct op_event_desc *known = NULL;

	if (event->backend && !strcmp(event->name, OP_TIMER_EVENT_NAME)) {
		fprintf(out, "Profiling through timer interrupt, every %llu ns",
			attr->sample_period);
	} else if (op_event_is_wait(event)) {
		fputs("Counted ", out);
		op_put_text(out, event->name);
		fprintf(out, " events (Time that threads %s), weighed in nanoseconds",
			strcmp(event->name, OP_RUNNABLE_EVENT_NAME) ? "slept" : "waited for a CPU");
	} else {
		if (cpu && event->has_code)
			known = op_event_by_code(cpu, event->code, event->unit_mask);
		fputs("Counted ", out);
		op_put_text(out, event->name);
		fprintf(out, " events (%s) with a unit mask of 0x%02x (%s) %s %llu",
			known ? known->text : "No description", event->unit_mask,
			event->unit_mask ? "As given" : "No unit mask",
			attr->freq ? "frequency" : "count", attr->sample_period);
	}
	if (attr->exclude_kernel != attr->exclude_user)
		fprintf(out, ", in %s mode only", attr->exclude_kernel ? "user" : "kernel");
	fputc('\n', out);
}

/* After a restart, a stream describes its events again. The header lists each only once. */
static bool repeats_earlier(const struct op_recording *recording, const struct op_event *event)
{
	for (size_t i = 0; i < event->index; i++) {
		const struct op_event *earlier = recording->events.at[i];

		if (earlier->column == event->column && earlier->backend == event->backend &&
		    earlier->attr.sample_period == event->attr.sample_period)
			return true;
	}
	return false;
}

void op_print_header(FILE *out, const struct op_recording *recording)
{
	const struct op_cpu_desc *cpu = find_cpu(recording);
	const char *backend = NULL;

	print_cpu(out, recording, cpu);
	for (size_t i = 0; i < recording->events.count; i++) {
		if (!repeats_earlier(recording, recording->events.at[i]))
			print_event(out, recording->events.at[i], cpu);
	}
	for (size_t i = 0; i < recording->events.count; i++) {
		const char *used = recording->events.at[i]->backend;

		if (!used || used == backend)
			continue;
		fputs(backend ? ", then " : "Back end: ", out);
		op_put_text(out, used);
		backend = used;
	}
	if (backend)
		fputc('\n', out);
	for (size_t i = 0; i < recording->notices.count; i++) {
		if (recording->notices.at[i].kind != OP_NOTICE_RUN)
			continue;
		op_put_text(out, recording->notices.at[i].text);
		fputc('\n', out);
	}
}

static void print_files_used(const struct op_images *images)
{
	if (images->kallsyms.entries.count)
		op_warn("kernel symbols: %s", images->kallsyms_name);
	for (size_t i = 0; i < images->all.count; i++) {
		const struct op_image *image = images->all.at[i];

		if (image->binary)
			op_warn("code of %s: %s", image->path, image->binary->path);
		if (image->debug)
			op_warn("symbols of %s: %s", image->path, image->debug->path);
	}
}

/* Several recordings often give the same warning, as about a missing binary. Print it once. */
static bool is_first_mention(const char *text)
{
	static struct op_hash said;
	const char *kept = op_keep(op_format("%s", text));

	if (op_hash_get(&said, (uintptr_t)kept))
		return false;
	op_hash_put(&said, (uintptr_t)kept, &said);
	return true;
}

void op_print_notices(const struct op_profile *profile, bool header_shown)
{
	const struct op_recording *recording = &profile->recording;

	for (size_t i = 0; i < recording->notices.count; i++) {
		const struct op_notice *notice = &recording->notices.at[i];

		if (notice->kind != OP_NOTICE_RUN && is_first_mention(notice->text))
			op_warn("warning: %s", notice->text);
		else if (notice->kind == OP_NOTICE_RUN && !header_shown)
			op_warn("%s", notice->text);
	}
	if (op_shared.verbose)
		print_files_used(&profile->images);
}
