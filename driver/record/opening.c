// SPDX-License-Identifier: GPL-2.0
/* Decides which parts of the preamble a start or a restart needs, and queues them. */
#include <linux/ktime.h>
#include <linux/mm.h>

#include "driver/buffer/stream.h"
#include "driver/record/opening.h"
#include "driver/record/preamble.h"
#include "driver/record/snapshot.h"

/* The event records that the stream last got; empty until it has a run. */
static struct op_blob described;
static u64 first_id, next_id;

static int check_preamble(const struct op_preamble *preamble)
{
	int part;

	for (part = 0; part < OP_NR_PREAMBLE_PARTS; part++)
		if (preamble->parts[part].failed)
			return -ENOMEM;
	return 0;
}

static void free_preamble(struct op_preamble *preamble)
{
	int part;

	for (part = 0; part < OP_NR_PREAMBLE_PARTS; part++)
		op_blob_free(&preamble->parts[part]);
}

/* Each start and restart queues memory, so refuse them if the reader has stopped reading. */
static bool reader_is_far_behind(void)
{
	return op_stream_backlog() / PAGE_SIZE > totalram_pages() / 8;
}

/*
 * Whether the stream already describes exactly these events. They then keep their ids, so
 * that readers add up the runs as one event. Leaves the run's event records in @events.
 */
static bool is_described(struct op_run *run, struct op_blob *events)
{
	op_run_number_events(run, first_id);
	op_preamble_events(events, run);
	return described.length && op_blob_equal(events, &described);
}

/*
 * Queues the preamble of a new run. @hook_time is from just before the side-band hooks
 * were installed. On failure the stream is unchanged.
 */
int op_opening_add_run(struct op_run *run, u64 hook_time, bool new_stream)
{
	bool first = new_stream || !described.length, known;
	struct op_preamble preamble = {};
	struct op_blob events = {};
	int err;

	if (!new_stream && reader_is_far_behind())
		return op_refuse(run, -ENOBUFS, "the reader has left too much unread");

	known = !first && is_described(run, &events);
	if (!known) {
		op_blob_free(&events);
		op_run_number_events(run, first ? 1 : next_id);
		op_preamble_events(&events, run);
		op_preamble_events(&preamble.parts[OP_PREAMBLE_EVENTS], run);
	}
	if (new_stream)
		op_preamble_header(&preamble.parts[OP_PREAMBLE_HEADER]);
	err = op_snapshot(&preamble.parts[OP_PREAMBLE_PROCESSES], hook_time, !first) ?:
	      events.failed ? -ENOMEM : check_preamble(&preamble);

	if (!err) {
		swap(described, events);
		first_id = run->events[0].id;
		next_id = first_id + op_nr_event_ids(run);
		if (first)
			op_channels_zero_stats();
		op_stream_start(&preamble, first_id, new_stream);
	}
	op_blob_free(&events);
	free_preamble(&preamble);
	return err ? op_refuse(run, err, "the existing processes could not be listed (error %d)", err) : 0;
}

/*
 * Begins a new stream for the same reader. While sampling is off, @running is NULL and
 * only the header is queued; the next start adds the events.
 */
int op_opening_restart(const struct op_run *running)
{
	u64 time = ktime_get_mono_fast_ns();
	struct op_preamble preamble = {};
	int err = 0;

	if (!op_stream_begun())
		return 0;
	if (reader_is_far_behind())
		return -ENOBUFS;

	op_stream_suspend();
	op_preamble_header(&preamble.parts[OP_PREAMBLE_HEADER]);
	if (running) {
		op_preamble_events(&preamble.parts[OP_PREAMBLE_EVENTS], running);
		err = op_snapshot(&preamble.parts[OP_PREAMBLE_PROCESSES], time, false);
	}
	err = err ?: check_preamble(&preamble);
	if (err)
		free_preamble(&preamble);
	else if (!running)
		op_blob_free(&described);
	op_stream_resume(&preamble, running);
	return err;
}

/* Queues, as notes, the remarks from offset @from on, which were made after the run's start. */
void op_opening_add_remarks(const struct op_run *run, size_t from)
{
	const char *remark;

	op_for_each_remark(remark, run, from)
		if (op_remark_note_key(remark))
			op_stream_note(op_remark_note_key(remark), remark + 1);
}

void op_opening_exit(void)
{
	op_blob_free(&described);
	op_snapshot_forget();
	op_stream_destroy();
}
