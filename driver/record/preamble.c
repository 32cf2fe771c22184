// SPDX-License-Identifier: GPL-2.0
/* Encodes the stream's header and the records that describe a run's events. */
#include <linux/ktime.h>
#include <linux/stringify.h>
#include <linux/time.h>
#include <linux/utsname.h>

#include "driver/buffer/encode.h"
#include "driver/record/preamble.h"
#include "driver/run/event_attr.h"

/* Appends a zeroed record of @size bytes, rounded up to 8, and fills in its header. */
static void *add_record(struct op_blob *blob, u32 type, size_t size)
{
	struct perf_event_header *header = op_blob_append(blob, ALIGN(size, sizeof(u64)));

	if (header) {
		header->type = type;
		header->size = ALIGN(size, sizeof(u64));
	}
	return header;
}

static void add_note(struct op_blob *blob, const char *key, const char *value)
{
	void *to = op_blob_append(blob, op_note_size(key, value));

	if (to)
		op_encode_note(to, key, value);
}

struct feature_record {
	struct perf_event_header header;
	u64 feature;
	u32 words[];
};

/* perf stores a string as its length, padding included, followed by its bytes. */
static void add_text_feature(struct op_blob *blob, enum op_feature feature, const char *text)
{
	size_t length = ALIGN(sizeof(u32) + strlen(text) + 1, sizeof(u64)) - sizeof(u32);
	struct feature_record *record;

	record = add_record(blob, OP_RECORD_FEATURE, sizeof(*record) + sizeof(u32) + length);
	if (!record)
		return;
	record->feature = feature;
	record->words[0] = length;
	strscpy((char *)&record->words[1], text, length);
}

static void add_cpu_counts(struct op_blob *blob)
{
	struct feature_record *record;

	record = add_record(blob, OP_RECORD_FEATURE, struct_size(record, words, 2));
	if (!record)
		return;
	record->feature = OP_FEATURE_NRCPUS;
	record->words[0] = nr_cpu_ids;
	record->words[1] = num_online_cpus();
}

static void add_wall_clock(struct op_blob *blob)
{
	struct op_clock_record *record = add_record(blob, OP_RECORD_FEATURE, sizeof(*record));

	if (!record)
		return;
	record->feature = OP_FEATURE_CLOCK_DATA;
	record->version = OP_CLOCK_DATA_VERSION;
	record->clockid = CLOCK_MONOTONIC;
	record->time = ktime_get_ns();
	record->wall = ktime_to_ns(ktime_mono_to_real(ns_to_ktime(record->time)));
}

void op_preamble_header(struct op_blob *blob)
{
	struct op_stream_header *header = op_blob_append(blob, sizeof(*header));

	if (header)
		*header = (struct op_stream_header){ OP_STREAM_MAGIC, sizeof(*header) };
	add_note(blob, OP_NOTE_FORMAT, __stringify(OP_FORMAT_VERSION));
	add_note(blob, OP_NOTE_CPU_TYPE, op_arch.cpu->cpu_type);
	add_text_feature(blob, OP_FEATURE_HOSTNAME, init_utsname()->nodename);
	add_text_feature(blob, OP_FEATURE_OSRELEASE, init_utsname()->release);
	add_text_feature(blob, OP_FEATURE_ARCH, init_utsname()->machine);
	add_cpu_counts(blob);
	add_wall_clock(blob);
}

static void add_attr(struct op_blob *blob, const struct op_event *event)
{
	const struct op_run *run = event->run;
	struct op_attr_record *record;
	struct perf_event_attr attr = {
		.size = OP_ATTR_SIZE,
		.sample_period = event->period,
		.sample_type = run->sample_type | (event->is_wait ? PERF_SAMPLE_PERIOD : 0),
		.sample_id_all = 1,
		.mmap = 1,
		.mmap2 = 1,
		.comm = 1,
		.comm_exec = 1,
		.task = 1,
		.use_clockid = 1,
		.clockid = CLOCK_MONOTONIC,
	};

	op_attr_set_event(&attr, event, event->unwanted_modes);
	if (run->stack_size) {
		attr.exclude_callchain_user = 1;
		attr.sample_regs_user = op_arch.user_regs;
		attr.sample_stack_user = run->stack_size;
	} else if (run->depth) {
		attr.sample_regs_user = op_arch.link_register;
	}
	record = add_record(blob, OP_RECORD_ATTR, sizeof(*record));
	if (!record)
		return;
	memcpy(record->attr, &attr, sizeof(record->attr));
	record->id = event->id;
}

static void add_event(struct op_blob *blob, const struct op_event *event)
{
	struct op_event_name_record *record;
	size_t name_size = strlen(event->name) + 1;
	char text[48];

	add_attr(blob, event);
	record = add_record(blob, OP_RECORD_EVENT_UPDATE, sizeof(*record) + name_size);
	if (record) {
		record->update = OP_EVENT_UPDATE_NAME;
		record->id = event->id;
		memcpy(record->name, event->name, name_size);
	}
	snprintf(text, sizeof(text), "%llu 0x%x 0x%x", event->id, event->code, event->unit_mask);
	if (!event->is_wait)
		add_note(blob, OP_NOTE_EVENT, text);
}

const char *op_remark_note_key(const char *remark)
{
	if (remark[0] == OP_REASON)
		return NULL;
	return remark[0] == OP_SUBSTITUTION ? OP_NOTE_SUBSTITUTION : OP_NOTE_WARNING;
}

void op_preamble_events(struct op_blob *blob, const struct op_run *run)
{
	const struct op_event *event;
	const char *remark;
	char method[24];

	add_note(blob, OP_NOTE_BACKEND, op_choice_names[run->backend->choice]);
	for (event = run->events; event < run->events + op_nr_event_ids(run); event++)
		if (!event->counts_only)
			add_event(blob, event);
	if (run->table_unwind) {
		snprintf(method, sizeof(method), "%d %u", run->table_unwind, run->depth);
		add_note(blob, OP_NOTE_TABLE_UNWIND, method);
	}
	if (run->partial_mappings)
		add_note(blob, OP_NOTE_MAPPINGS, "partial");
	op_for_each_remark(remark, run, 0)
		if (op_remark_note_key(remark))
			add_note(blob, op_remark_note_key(remark), remark + 1);
}
