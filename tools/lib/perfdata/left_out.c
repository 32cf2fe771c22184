// SPDX-License-Identifier: GPL-2.0
/*
 * Gives a notice for each kind of record and each field of a sample that perf or
 * simpleperf can record and that reports do not use. Records that only describe the
 * machine, such as its CPUs and cgroups, measure nothing and get no notice.
 */
#include "tools/lib/perfdata/left_out.h"

#include <inttypes.h>

#include "tools/lib/perfdata/data_file.h"

/* The oldest kernel headers that the tools build with lack these fields. */
#define SAMPLE_PAGE_SIZES	(3U << 22)
#define SAMPLE_WEIGHT_STRUCT	(1U << 24)

#define ARM64_LINK_REGISTER	(1ULL << 30)
#define DATA_ACCESS	(PERF_SAMPLE_ADDR | PERF_SAMPLE_DATA_SRC)

static bool is_simpleperf_off_cpu(const struct op_recording *recording)
{
	return !strcmp(op_recording_note(recording, "trace_offcpu") ?: "", "true");
}

void op_left_out_record(struct op_recording *recording, uint32_t type)
{
	const char *text;

	switch (type) {
	case PERF_RECORD_SWITCH:
	case PERF_RECORD_SWITCH_CPU_WIDE:
		recording->has_switches |= !recording->backend;
		return;
	case PERF_RECORD_READ:
	case OP_RECORD_STAT:
		text = "the totals of counters, which perf stat and perf record --stat store, are left out";
		break;
	case OP_RECORD_SIMPLEPERF_SYMBOL:
		text = "the symbols that an early simpleperf stored as records are left out; name the binaries with --image-path";
		break;
	default:
		return;
	}
	op_notify(recording, OP_NOTICE_INPUT, "%s", text);
}

/* The PERF_SAMPLE_* fields that the event has, less those that are used or hold nothing. */
static uint64_t unused_fields(const struct op_recording *recording, const struct op_record *sample)
{
	const struct op_event *event = sample->event;
	const struct perf_event_attr *attr = &event->attr;
	uint64_t fields = attr->sample_type;

	/* With copied stacks, perf asks for these only to be told of data mappings too. */
	if (fields & PERF_SAMPLE_STACK_USER)
		fields &= ~(DATA_ACCESS | PERF_SAMPLE_REGS_USER);
	/* On arm64, the link register completes a frame-pointer chain. */
	if (fields & PERF_SAMPLE_CALLCHAIN && attr->sample_regs_user == ARM64_LINK_REGISTER)
		fields &= ~PERF_SAMPLE_REGS_USER;
	if (op_has_lbr_stacks(event))
		fields &= ~PERF_SAMPLE_BRANCH_STACK;
	if (attr->read_format & PERF_FORMAT_GROUP && attr->read_format & PERF_FORMAT_ID)
		fields &= ~PERF_SAMPLE_READ;
	if (recording->payloads_used || !op_has_payload(sample))
		fields &= ~PERF_SAMPLE_RAW;
	if (recording->aggregated)
		fields &= ~PERF_SAMPLE_WEIGHT;
	return fields;
}

void op_left_out_fields(struct op_recording *recording, const struct op_record *sample)
{
	static const struct {
		uint64_t fields;
		const char *name, *reader;
	} kinds[] = {
		{ PERF_SAMPLE_RAW, "payloads", "optrace dump samples" },
		{ PERF_SAMPLE_BRANCH_STACK, "branch records", "perf report --branch-stack" },
		{ DATA_ACCESS | PERF_SAMPLE_PHYS_ADDR, "data addresses", "perf mem report" },
		{ SAMPLE_PAGE_SIZES, "page sizes", "perf script" },
		{ PERF_SAMPLE_WEIGHT | SAMPLE_WEIGHT_STRUCT, "latencies", "perf mem report" },
		{ PERF_SAMPLE_TRANSACTION, "transaction flags", "perf report" },
		{ PERF_SAMPLE_REGS_USER | PERF_SAMPLE_REGS_INTR, "registers", "perf script" },
		{ PERF_SAMPLE_READ, "counter values", "perf report -D" },
		{ PERF_SAMPLE_CGROUP, "cgroups", "perf report --sort=cgroup" },
		{ PERF_SAMPLE_AUX, "hardware traces (AUX data)", "perf script --itrace" },
	};
	/* The module records only what reports use. */
	uint64_t fields = sample->event->backend ? 0 : unused_fields(recording, sample);

	for (size_t i = 0; i < OP_COUNT(kinds); i++) {
		if (fields & kinds[i].fields)
			op_notify(recording, OP_NOTICE_INPUT,
				  "the %s in the samples of %s are left out; %s shows them",
				  kinds[i].name, sample->event->name, kinds[i].reader);
	}
}

void op_left_out_finish(struct op_recording *recording)
{
	if (recording->aux_bytes)
		op_notify(recording, OP_NOTICE_INPUT,
			  "%" PRIu64 " bytes of hardware trace (AUX data, such as Intel PT) are left out; perf inject --itrace turns them into samples",
			  recording->aux_bytes);
	if (is_simpleperf_off_cpu(recording))
		op_notify(recording, OP_NOTICE_INPUT,
			  "the time that threads spent off the CPU is left out, and each context switch counts as 1; libsimpleperf_report.so gives that time");
	else if (recording->has_switches)
		op_notify(recording, OP_NOTICE_INPUT,
			  "the time that threads spent off the CPU is left out; perf script --show-switch-events lists the context switches");
	if (recording->guest_samples)
		op_notify(recording, OP_NOTICE_INPUT,
			  "%" PRIu64 " samples are in a virtual machine or a hypervisor, whose symbols and callers are left out",
			  recording->guest_samples);
}
