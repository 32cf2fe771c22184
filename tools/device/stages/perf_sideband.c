// SPDX-License-Identifier: GPL-2.0
/*
 * Stage: on a kernel without kprobes or tracepoints, gets the side-band that the module cannot
 * report from perf events, and inserts it before the samples that need it.
 *
 * The events are opened before any run starts, so no process is missed. Between runs, their
 * records are discarded.
 */
#include <stdlib.h>
#include <string.h>

#include "tools/device/module/oprofilefs.h"
#include "tools/device/os/clock.h"
#include "tools/device/os/message.h"
#include "tools/device/os/perf_ring.h"
#include "tools/device/os/text.h"
#include "tools/device/stages/stage.h"

#define GATE_NAME	"[vectors]"
/* Enough for some 200 execs. */
#define LEAST_RING_SIZE	(128 * 1024UL)
#define BYTES_PER_ENTRY	16
#define CHECK_INTERVAL	(500 * NS_PER_MS)

static struct {
	struct perf_ring *rings;	/* by CPU */
	int count;
	bool wants_tasks, wants_mappings;
	bool has_run;		/* the recording has the events of a run, so records may follow */
	bool is_drained;	/* since the last read from the module */
	bool was_sampling;	/* at the last flush, or since */
	uint64_t last_check;
	struct op_mmap2_record gate;	/* ARM's vectors page, which has no mapping to report */
} sideband;

/* --buffer-size sets these rings as it does the module's own for side-band. */
static size_t ring_size(const struct settings *settings)
{
	size_t size = LEAST_RING_SIZE;

	while (size / BYTES_PER_ENTRY < settings->buffer_size &&
	       size / BYTES_PER_ENTRY < OP_MAX_BUFFER_SIZE)
		size *= 2;
	return size;
}

/* Returns whether it has opened a ring. A CPU's event ends for good when the CPU goes offline. */
static bool open_rings(struct stage *stage)
{
	bool has_opened = false;

	for (int cpu = 0; cpu < sideband.count; cpu++) {
		struct perf_ring *ring = &sideband.rings[cpu];

		if (ring->control && !perf_ring_is_alive(ring))
			perf_ring_close(ring);
		if (!ring->control)
			has_opened |= perf_ring_open(ring, cpu, ring_size(stage->context->settings));
		stage->context->wakers[cpu] = ring->control ? ring->fd : -1;
	}
	sideband.last_check = now_ns();
	return has_opened;
}

static bool is_needed(const struct stage_context *context __attribute__((unused)))
{
	struct fs_state state;

	fs_read_state(&state);
	sideband.wants_tasks = state.lacks_task_hooks;
	sideband.wants_mappings = state.lacks_mapping_hook;
	return sideband.wants_tasks || sideband.wants_mappings;
}

static int open_stage(struct stage *stage)
{
	struct stage_context *context = stage->context;

	sideband.count = (int)fs_cpu_count();
	sideband.rings = calloc(sideband.count, sizeof(*sideband.rings));
	context->wakers = calloc(sideband.count, sizeof(*context->wakers));
	if (!sideband.rings || !context->wakers)
		return fail("out of memory");
	/* Without perf events the module's note is passed on, and missing_maps.c reads /proc. */
	if (!open_rings(stage))
		sideband.count = 0;
	context->waker_count = sideband.count;
	return 0;
}

static void begin(struct stage *stage __attribute__((unused)))
{
	sideband.has_run = false;
}

static void add_gate(struct stage *stage, const struct op_sample_id *exec)
{
	union record_buffer record;

	make_mapping(&record, exec, GATE_NAME);
	record.map.start = sideband.gate.start;
	record.map.length = sideband.gate.length;
	stage_pass_record(stage, &record.header);
}

static void insert(struct stage *stage, struct perf_event_header *record)
{
	struct op_sample_id *id = (struct op_sample_id *)record_sample_id(record), where;
	bool is_exec = record->type == PERF_RECORD_COMM && record->misc & PERF_RECORD_MISC_COMM_EXEC;

	if (record->type == PERF_RECORD_LOST)
		((struct op_lost_record *)record)->id = 0;
	else if (!(record->type == PERF_RECORD_MMAP2 ? sideband.wants_mappings :
						       sideband.wants_tasks))
		return;
	id->id = 0;
	where = *id;
	stage_pass_record(stage, record);
	if (is_exec && sideband.gate.length)
		add_gate(stage, &where);
}

static void drain(struct stage *stage, bool in_run)
{
	union record_buffer record;

	for (int cpu = 0; cpu < sideband.count; cpu++) {
		struct perf_ring *ring = &sideband.rings[cpu];
		uint64_t head = ring->control ? perf_ring_head(ring) : 0;

		/* Ask after reading the head: a run that starts later needs none of these records. */
		in_run = in_run || fs_is_sampling();
		if (in_run && !sideband.has_run)
			return;
		while (ring->control && perf_ring_take(ring, head, &record)) {
			if (in_run)
				insert(stage, &record.header);
		}
	}
}

static void add_note(struct stage *stage, const char *key, const char *value)
{
	union record_buffer note;

	make_note(&note, key, value);
	stage_pass_record(stage, &note.header);
}

/* Returns whether the note is still true, now that perf events supply the side-band. */
static bool take_note(struct stage *stage, const char *text)
{
	/* With --keep, the note recurs every few seconds, and the log may be on flash. */
	static bool has_informed;

	if (after_prefix(text, OP_NOTE_TABLE_UNWIND "=") && !has_informed) {
		has_informed = true;
		inform("this kernel lacks KPROBES or TRACEPOINTS, so the module copies every stack and the recorder unwinds it; the call graphs are the same, but samples cost more");
	}
	if (!sideband.count)
		return true;
	if (strcmp(text, OP_NOTE_MAPPINGS "=partial") != 0)
		return strcmp(text, OP_NOTE_WARNING "=" OP_PARTIAL_MAPPINGS_WARNING) != 0;
	sideband.has_run = true;
	stage_want_samples(stage);
	add_note(stage, OP_NOTE_MAPPINGS, "perf");
	return false;
}

static void take_record(struct stage *stage, struct perf_event_header *record)
{
	const struct op_mmap2_record *map = (const void *)record;

	if (record->type == OP_RECORD_NOTE &&
	    !take_note(stage, ((const struct op_note_record *)record)->text))
		return;
	if (record->type == PERF_RECORD_MMAP2 && !strcmp(map->name, GATE_NAME))
		sideband.gate = *map;
	stage_pass_record(stage, record);
}

/* The samples were taken before they were read, so the rings have all that precedes them. */
static void take_sample(struct stage *stage, struct op_sample_record *sample)
{
	if (!sideband.is_drained) {
		drain(stage, true);
		sideband.is_drained = true;
		sideband.was_sampling = true;
	}
	stage_pass_sample(stage, sample);
}

static void end_batch(struct stage *stage __attribute__((unused)))
{
	sideband.is_drained = false;
}

static void flush(struct stage *stage, bool all __attribute__((unused)))
{
	if (!sideband.count)
		return;
	drain(stage, sideband.was_sampling && sideband.has_run);
	sideband.was_sampling = fs_is_sampling();
	if (now_ns() - sideband.last_check < CHECK_INTERVAL || !open_rings(stage) ||
	    !sideband.was_sampling || !sideband.has_run)
		return;
	add_note(stage, OP_NOTE_MAPPINGS, "partial");
	add_note(stage, OP_NOTE_WARNING,
		 "A CPU came online during the run. Processes that it ran in its first second may lack their symbols.");
}

const struct stage_ops perf_sideband_stage = {
	.is_needed = is_needed,
	.open = open_stage,
	.begin = begin,
	.take_record = take_record,
	.take_sample = take_sample,
	.end_batch = end_batch,
	.flush = flush,
};
