// SPDX-License-Identifier: GPL-2.0
/* Prints ocount's counts, with the ratios of related events. */
#include <inttypes.h>

#include "tools/device/cmd/count_report.h"
#include "tools/device/os/clock.h"
#include "tools/device/os/text.h"

/* 20 digits, 6 commas and a NUL. */
#define GROUPED_SIZE	27

static const struct ratio {
	const char *part, *whole, *text;
	unsigned int scale;	/* 100 for a percentage */
} ratios[] = {
	{ "INSTRUCTIONS", "CPU_CYCLES", " instructions per cycle", 1 },
	{ "BRANCH_MISSES", "BRANCHES", "% of branches", 100 },
	{ "CACHE_MISSES", "CACHE_REFERENCES", "% of cache references", 100 },
};

/* An event can have several names, so compare what it counts. */
static bool is_event(const struct op_cpu_desc *cpu, const struct event *event, const char *name)
{
	const struct op_event_desc *known = cpu_event_named(cpu, name);

	return known && known->code == event->code && known->unit_mask == event->unit_mask &&
	       !event->extra;
}

/* Finds the event that event @index is a part of, if that was counted in the same modes. */
static const struct ratio *find_ratio(const struct count_report *report, unsigned int index,
				      const uint64_t *counts, double *value)
{
	const struct event *part = &report->events[index];

	for (const struct ratio *ratio = ratios; ratio < ratios + ARRAY_SIZE(ratios); ratio++) {
		for (unsigned int i = 0; i < report->event_count; i++) {
			const struct event *whole = &report->events[i];

			if (counts[i] && whole->kernel == part->kernel && whole->user == part->user &&
			    is_event(report->cpu, part, ratio->part) &&
			    is_event(report->cpu, whole, ratio->whole)) {
				*value = (double)counts[index] / (double)counts[i];
				return ratio;
			}
		}
	}
	return NULL;
}

static const char *grouped(uint64_t number, char text[GROUPED_SIZE])
{
	char *at = text + GROUPED_SIZE - 1;

	*at = '\0';
	for (unsigned int digits = 0; number || !digits; digits++, number /= 10) {
		if (digits && digits % 3 == 0)
			*--at = ',';
		*--at = (char)('0' + number % 10);
	}
	return at;
}

void print_count_heading(const struct count_report *report, bool is_first)
{
	if (!report->is_csv)
		fprintf(report->out, "\nEvents counted until %.3f s:\n",
			(double)report->elapsed / NS_PER_SECOND);
	else if (is_first)
		fputs("event,count,mode,cpu,seconds,ratio\n", report->out);
}

void print_counts(const struct count_report *report, int cpu, const uint64_t *counts)
{
	char number[GROUPED_SIZE], cpu_name[12] = "";
	FILE *out = report->out;

	if (cpu != ALL_CPUS)
		snprintf(cpu_name, sizeof(cpu_name), "%d", cpu);
	if (cpu != ALL_CPUS && !report->is_csv)
		fprintf(out, "CPU %d\n", cpu);
	for (unsigned int i = 0; i < report->event_count; i++) {
		const struct event *event = &report->events[i];
		const char *mode = !event->kernel ? "user" : !event->user ? "kernel" : "all";
		double value = 0;
		const struct ratio *ratio = find_ratio(report, i, counts, &value);

		if (report->is_csv) {
			fprintf(out, "%s,%" PRIu64 ",%s,%s,%.6f,", event->name, counts[i], mode,
				cpu_name, (double)report->elapsed / NS_PER_SECOND);
			if (ratio)
				fprintf(out, "%.6f", value);
		} else {
			fprintf(out, "%20s  %s", grouped(counts[i], number), event->name);
			if (event->kernel != event->user)
				fprintf(out, " in %s mode", mode);
			if (ratio)
				fprintf(out, "  (%.2f%s)", value * ratio->scale, ratio->text);
		}
		fputc('\n', out);
	}
}
