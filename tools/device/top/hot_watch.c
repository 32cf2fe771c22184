// SPDX-License-Identifier: GPL-2.0
/* Reads the module's buffer for optop. The collector is the last stage of the pipeline. */
#include <poll.h>

#include "tools/device/os/files.h"
#include "tools/device/os/message.h"
#include "tools/device/os/signals.h"
#include "tools/device/record/pipeline.h"
#include "tools/device/top/hot_watch.h"
#include "tools/device/unwind/code_file.h"

/* Limits the reads between two looks at the keys, in case the buffer never becomes empty. */
#define READS_PER_TURN	64

static struct hot_collector *watcher;
static int buffer = -1;

static void take_record(struct stage *stage __attribute__((unused)), struct perf_event_header *record)
{
	hot_collect_record(watcher, record);
}

static void take_sample(struct stage *stage __attribute__((unused)), struct op_sample_record *sample)
{
	hot_collect_sample(watcher, sample);
}

static const struct stage_ops collecting_stage = {
	.take_record = take_record,
	.take_sample = take_sample,
};

static int collect(void)
{
	enum pipeline_status status = PIPELINE_MORE;

	for (int i = 0; i < READS_PER_TURN && status == PIPELINE_MORE; i++)
		status = pipeline_pump(buffer);
	code_files_close_idle();
	if (status == PIPELINE_STOPPED || status == PIPELINE_RESTARTED)
		return fail("something else stopped or restarted the sampling");
	return status == PIPELINE_BROKEN ? -1 : 0;
}

int hot_watch_start(struct hot_collector *collector, const struct settings *settings,
		    const struct setup *setup, pid_t pid)
{
	struct pollfd unread = { .events = POLLIN };

	watcher = collector;
	collector->history_is_kept = setup->table_unwind;
	if (pipeline_open_to_watch(&collecting_stage, settings, pid))
		return -1;
	unread.fd = fs_open_buffer();
	if (unread.fd < 0)
		return -1;
	if (poll(&unread, 1, 0))
		return fail("an earlier run has left samples unread; take them first, with \"cat " FS_ROOT "/buffer >FILE\"");
	pipeline_begin();
	if (setup_write(setup) || fs_start())
		return -1;
	buffer = unread.fd;
	return collect();
}

int hot_watch_wait(int input, int timeout_ms)
{
	struct pollfd sources[] = {
		{ .fd = input, .events = POLLIN },
		{ .fd = buffer, .events = POLLIN },
		{ .fd = signals_fd(), .events = POLLIN },
	};

	poll(sources, 3, timeout_ms);
	if (sources[2].revents)
		signals_acknowledge();
	return sources[1].revents && collect() ? -1 : !!sources[0].revents;
}

int hot_watch_catch_up(void)
{
	return fs_write("dump", "1") ?: collect();
}

/* The rest is discarded, or the next recorder would save it as unread samples. */
void hot_watch_stop(void)
{
	if (buffer < 0)
		return;
	fs_stop();
	fs_discard_unread(buffer);
	close_fd(&buffer);
}
