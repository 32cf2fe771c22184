// SPDX-License-Identifier: GPL-2.0
/*
 * Reads the module's stream, and hands each record to the stages. Records are edited in the
 * buffer that they were read into and are written from there, so a sample that no stage wants
 * costs only one look at its header.
 */
#include <errno.h>

#include "tools/common/record_walk.h"
#include "tools/device/os/message.h"
#include "tools/device/record/pipeline.h"
#include "tools/device/stages/keep.h"
#include "tools/device/stages/stage_list.h"

static __u64 buffer[2 * RECORD_SIZE_LIMIT / sizeof(__u64)];
static struct stage_context context;

static struct {
	struct record_walk unread;
	bool has_begun;		/* the stream's header has been read */
	bool has_restarted;	/* the unread bytes begin with the header of a new stream */
	/*
	 * The module delivers its rings in rounds, each of which ends with FINISHED_ROUND.
	 * A round that holds a sample was collected after that sample's time, so once the round
	 * has been read, so have all earlier samples.
	 */
	uint64_t sample_time;	/* of a recent sample */
	uint64_t round_time;	/* of a sample whose round has been read */
} stream;

int pipeline_open(struct output *output, const struct settings *settings,
		  char *const *command_line, pid_t pid)
{
	context = (struct stage_context){
		.watcher = context.watcher,
		.settings = settings,
		.command_line = command_line,
		.pid = pid,
		.output = output,
		.read_buffer = buffer,
		.read_buffer_size = sizeof(buffer),
	};
	stream.unread = record_walk_over(buffer, 0);
	return stage_list_open(&context);
}

int pipeline_open_to_watch(const struct stage_ops *watcher, const struct settings *settings, pid_t pid)
{
	static struct output nowhere = { .fd = -1 };

	context.watcher = watcher;
	return pipeline_open(&nowhere, settings, NULL, pid);
}

void pipeline_begin(void)
{
	stream.has_begun = false;
	if (!context.keeper)
		context.totals = (struct recording_totals){ };
	for (struct stage *stage = context.source; stage != context.keeper && stage->next;) {
		stage = stage->next;
		if (stage->ops->begin)
			stage->ops->begin(stage);
	}
}

void pipeline_replay(uint64_t end)
{
	keep_replay(context.keeper, end);
}

/* The fast path: hands consecutive samples over in one call, if their first stage allows it. */
static void hand_over_samples(void)
{
	struct stage *stage = context.source->next_for_samples;
	char *first = stream.unread.next;
	unsigned int count = stage->ops->take_samples ? record_walk_samples(&stream.unread) : 0;

	if (!count)
		return;
	stream.sample_time = ((const struct op_sample_record *)first)->time;
	stage->ops->take_samples(stage, first, stream.unread.next - first, count);
}

static void hand_over(struct perf_event_header *record)
{
	struct op_sample_record *sample = (struct op_sample_record *)record;

	if (record->type == PERF_RECORD_SAMPLE) {
		stream.sample_time = sample->time;
		stage_pass_sample(context.source, sample);
		return;
	}
	if (record->type == PERF_RECORD_MMAP2 &&
	    ((struct op_mmap2_record *)record)->pid != OP_KERNEL_PID) {
		stage_pass_record(context.mappings_source, record);
		return;
	}
	if (record->type == OP_RECORD_FINISHED_ROUND)
		stream.round_time = stream.sample_time;
	stage_pass_record(context.source, record);
}

static enum pipeline_status hand_over_all(void)
{
	for (;;) {
		struct perf_event_header *record;
		enum walk_step step;

		hand_over_samples();
		step = record_walk_next(&stream.unread, &record);
		if (step == WALK_RECORD && stream.has_begun) {
			hand_over(record);
			continue;
		}
		if (step == WALK_INCOMPLETE)
			return PIPELINE_MORE;
		if (step != WALK_STREAM_HEADER) {
			fail("the module's stream is damaged; use the module and tools of one release");
			return PIPELINE_BROKEN;
		}
		if (stream.has_begun) {
			/* Leave the new stream unread until it has a recording of its own. */
			stream.unread.next = (char *)record;
			return PIPELINE_RESTARTED;
		}
		stream.has_begun = true;
	}
}

enum pipeline_status pipeline_pump(int fd)
{
	enum pipeline_status status;

	if (!stream.has_restarted) {
		ssize_t got = record_walk_refill(&stream.unread, fd, buffer, sizeof(buffer));

		if (!got)
			return PIPELINE_STOPPED;
		if (got < 0 && errno == EAGAIN)
			return PIPELINE_EMPTY;
		if (got < 0 && errno == EINTR)
			return PIPELINE_MORE;
		if (got < 0) {
			fail("cannot read the module's buffer: %s", strerror(errno));
			return PIPELINE_BROKEN;
		}
	}
	status = hand_over_all();
	stream.has_restarted = status == PIPELINE_RESTARTED;
	call_stages_after(context.source, end_batch);
	return status;
}

void pipeline_flush(bool all)
{
	call_stages_after(context.source, flush, all);
}

bool pipeline_has_stream(void)
{
	return stream.has_begun;
}

bool pipeline_maps_are_partial(void)
{
	return context.maps_are_partial;
}

unsigned int pipeline_wakers(const int **fds)
{
	*fds = context.wakers;
	return context.waker_count;
}

bool pipeline_has_passed(uint64_t time)
{
	return stream.round_time > time;
}

const struct recording_totals *pipeline_totals(void)
{
	return &context.totals;
}
