// SPDX-License-Identifier: GPL-2.0
/* The recorder: waits for the module, runs the pipeline, and handles dumps, resets and saves. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "tools/device/module/oprofilefs.h"
#include "tools/device/os/clock.h"
#include "tools/device/os/files.h"
#include "tools/device/os/message.h"
#include "tools/device/os/signals.h"
#include "tools/device/os/wall_clock.h"
#include "tools/device/output/destination.h"
#include "tools/device/output/jit_copies.h"
#include "tools/device/output/kallsyms_copy.h"
#include "tools/device/output/vdso_copy.h"
#include "tools/device/record/recorder.h"
#include "tools/device/record/watermark_boost.h"
#include "tools/device/session/session.h"
#include "tools/device/stages/keep.h"

/* Limits the reads between two checks for signals, in case the buffer never becomes empty. */
#define READS_PER_TURN	64
/* After a recording was removed, wait this long for "rm -r" to finish before making a new one. */
#define SETTLE_MS	100
/* While only samples wake us, leave this long between two looks at the session directory. */
#define FILE_CHECK_MS	100
/* If mappings are read from /proc, fetch samples this often, while their process still lives. */
#define HURRY_MS	100
/* After a signal to end, give up on an output that takes nothing for this long. */
#define STALL_SECONDS	5

static struct {
	struct recorder_options options;
	struct destination destination;
	int buffer, watch;
	unsigned int dump_ticket;	/* of the kallsyms copy that the last dump waits for */
	uint64_t stopped;		/* when sampling last did */
	uint64_t files_checked;		/* when the last turn that checks files began */
	bool broken, restart_is_requested, skips_files;
} recorder = { .destination = DESTINATION_INIT, .buffer = -1, .watch = -1 };

/*
 * Saves what an earlier run left unread in the module; @block holds the first @got bytes. A new
 * reader gets a complete stream, header included, so a plain copy is a valid recording.
 */
static int save_unread(char *block, size_t size, ssize_t got)
{
	const char *path = recorder.options.settings->session_dir;
	struct session session;
	uint64_t saved = 0;
	int dir, fd;
	bool is_saved;

	if (session_create(&session, path))
		return -1;
	dir = session_new_recording(&session, SESSION_UNREAD);
	session_close(&session);
	if (dir < 0)
		return -1;
	fd = create_file(dir, OP_RECORDING_FILE, 0600);
	while (fd >= 0 && got > 0 && space_allows(fd, saved, got) &&
	       write_fully(fd, block, got) == (size_t)got) {
		saved += got;
		got = read(recorder.buffer, block, size);
	}
	is_saved = (!got || (got < 0 && errno == EAGAIN)) && !sync_file(fd) && !sync_file(dir);
	close_fd(&fd);
	close_fd(&dir);
	if (!is_saved)
		return fail("cannot save the unread samples of an earlier run in %s: %s; take them with \"cat " FS_ROOT "/buffer\"",
			    path, strerror(errno));
	warn_user("the unread samples of an earlier run are now in %s/" SESSION_SAMPLES "/" SESSION_UNREAD,
		  path);
	return fs_write("restart", "1");
}

/*
 * Called while a write to the output is blocked. After a signal to end, that happens every second.
 * A slow reader still gets the remaining samples, but no new ones are taken meanwhile.
 */
static bool gives_up_writing(unsigned int idle_seconds)
{
	if (!signals_request_end())
		return false;
	if (fs_is_sampling() && fs_stop())
		recorder.broken = true;
	return idle_seconds >= STALL_SECONDS || signals_insist();
}

int recorder_open(const struct recorder_options *options)
{
	char block[4096];
	ssize_t got;

	watermark_boost_suspend();
	recorder.options = *options;
	wall_clock_watch();
	output_set_stall_check(gives_up_writing);
	if (pipeline_open(&recorder.destination.output, options->settings, options->command_line,
			  options->pid))
		return -1;
	recorder.buffer = fs_open_buffer();
	if (recorder.buffer < 0)
		return -1;
	got = fs_is_sampling() ? 0 : read(recorder.buffer, block, sizeof(block));
	return got > 0 ? save_unread(block, sizeof(block), got) : 0;
}

/* Wakes us when the recording is removed or renamed. Without inotify, the next wake-up sees it. */
static void watch_samples_dir(void)
{
	char path[32];

	close_fd(&recorder.watch);
	recorder.watch = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
	snprintf(path, sizeof(path), "/proc/self/fd/%d/..", recorder.destination.dir);
	inotify_add_watch(recorder.watch, path, IN_DELETE | IN_MOVED_FROM);
}

/* With --keep there is a recording only during a save. */
static bool keeps(void)
{
	return recorder.options.settings->keep;
}

static enum recorder_state state(void)
{
	enum output_state output = keeps() ? OUTPUT_OPEN : recorder.destination.output.state;

	if (recorder.broken || output == OUTPUT_FAILED || output == OUTPUT_OUT_OF_SPACE)
		return RECORDER_FAILED;
	return output == OUTPUT_AT_LIMIT ? RECORDER_AT_LIMIT : RECORDER_RUNNING;
}

/* The recording will hold samples from the time @since on. */
static int create_recording(uint64_t since)
{
	const struct recorder_options *options = &recorder.options;
	struct destination *destination = &recorder.destination;

	if (options->file ? destination_begin_file(destination, options->settings, options->file) :
			    destination_begin_in_session(destination, options->settings))
		return -1;
	if (options->on_new_recording)
		options->on_new_recording();
	if (!options->file) {
		copy_vdso(destination->dir);
		jit_copies_begin(destination->dir, since);
		kallsyms_begin(destination->dir);
	}
	return 0;
}

int recorder_begin(void)
{
	if (!keeps() && create_recording(now_ns()))
		return -1;
	if (!recorder.options.file && keeps())
		jit_copies_begin(-1, 0);
	else if (!recorder.options.file)
		watch_samples_dir();
	pipeline_begin();
	recorder.restart_is_requested = false;
	return 0;
}

const struct output *recorder_output(void)
{
	return &recorder.destination.output;
}

static void write_through(void)
{
	/* There is no open recording if creating a new one failed after a reset. */
	if (recorder.destination.output.fd < 0)
		return;
	pipeline_flush(true);
	destination_sync(&recorder.destination);
	jit_copies_update();
}

static void end_recording(void)
{
	bool is_whole = !recorder.broken && recorder.destination.output.state != OUTPUT_FAILED;

	kallsyms_end();
	destination_end(&recorder.destination, is_whole);
}

int recorder_save(void)
{
	uint64_t end = fs_is_sampling() ? now_ns() : recorder.stopped ?: now_ns();
	uint64_t window = recorder.options.settings->keep * NS_PER_SECOND;

	if (create_recording(end > window ? end - window : 0)) {
		destination_end(&recorder.destination, true);
		return -1;
	}
	pipeline_replay(end);
	write_through();
	end_recording();
	if (!recorder.options.file)
		jit_copies_begin(-1, 0);
	return recorder.destination.output.state == OUTPUT_OPEN ? 0 : -1;
}

void recorder_forget(void)
{
	keep_forget();
}

static void begin_anew(void)
{
	if (keeps()) {
		recorder_begin();
		return;
	}
	if (recorder.options.file) {
		recorder.broken = fail("something else wrote to " FS_ROOT "/restart, so the recording ends here");
		return;
	}
	write_through();
	end_recording();
	recorder.broken = recorder_begin();
}

/* Returns whether there may be more to read. */
static bool read_once(void)
{
	enum pipeline_status status = pipeline_pump(recorder.buffer);

	/* The start of the new stream is already in our buffer, so poll() would not report it. */
	while (status == PIPELINE_RESTARTED) {
		begin_anew();
		status = state() == RECORDER_RUNNING ? pipeline_pump(recorder.buffer) : PIPELINE_EMPTY;
	}
	if (status == PIPELINE_STOPPED) {
		recorder.stopped = now_ns();
		write_through();
	}
	if (status == PIPELINE_BROKEN)
		recorder.broken = true;
	return status != PIPELINE_EMPTY;
}

static void drain(unsigned int reads)
{
	while (reads-- && state() == RECORDER_RUNNING && read_once())
		continue;
}

/*
 * Checks whether the recording was removed or renamed, as --reset and --save do. If so, asks
 * the module to restart its stream: the old recording gets the rest of the old stream, and the
 * new stream's header makes read_once() begin a new recording.
 */
static void notice_reset(void)
{
	if (recorder.options.file || keeps() || recorder.restart_is_requested ||
	    state() != RECORDER_RUNNING ||
	    name_refers_to(AT_FDCWD, recorder.destination.path, recorder.destination.output.fd))
		return;
	recorder.restart_is_requested = pipeline_has_stream();
	if (recorder.restart_is_requested)
		recorder.broken = fs_write("restart", "1");
	poll(NULL, 0, SETTLE_MS);
	if (!recorder.restart_is_requested)
		begin_anew();
}

static void begin_segment_if_due(void)
{
	static uint64_t next_try;

	if (!keeps() || recorder.restart_is_requested || !keep_wants_restart() ||
	    now_ns() < next_try || !fs_is_sampling())
		return;
	/* The module refuses while memory is short, and then the old stream goes on. */
	recorder.restart_is_requested = fs_try_restart();
	if (!recorder.restart_is_requested)
		next_try = now_ns() + NS_PER_SECOND;
}

void recorder_wait(int timeout_ms)
{
	const int own[] = { recorder.buffer, signals_fd(), recorder.watch }, *wakers = NULL;
	/* Once the buffer is closed, nothing reads the stages' descriptors either. */
	unsigned int count = 3 + (recorder.buffer < 0 ? 0 : pipeline_wakers(&wakers));
	struct pollfd sources[count];
	bool hurries = pipeline_maps_are_partial() && fs_is_sampling();
	char events[sizeof(struct inotify_event) + NAME_MAX + 1];
	uint64_t now;
	int ready;

	for (unsigned int i = 0; i < count; i++)
		sources[i] = (struct pollfd){ i < 3 ? own[i] : wakers[i - 3], POLLIN, 0 };
	if (hurries && timeout_ms > HURRY_MS)
		timeout_ms = HURRY_MS;
	if (recorder.buffer >= 0 && kallsyms_is_refreshing())
		timeout_ms = 0;
	/* The last turn did not look for requests in the session directory, so look soon. */
	if (recorder.skips_files && timeout_ms > FILE_CHECK_MS)
		timeout_ms = FILE_CHECK_MS;
	ready = poll(sources, count, timeout_ms);
	if (!ready && hurries && fs_write("dump", "1"))
		recorder.broken = true;
	now = now_ns();
	recorder.skips_files = ready == 1 && sources[0].revents &&
			       now - recorder.files_checked < FILE_CHECK_MS * NS_PER_MS;
	if (!recorder.skips_files)
		recorder.files_checked = now;
	if (sources[1].revents)
		signals_acknowledge();
	while (sources[2].revents && read(recorder.watch, events, sizeof(events)) > 0)
		continue;
}

bool recorder_checks_files(void)
{
	return !recorder.skips_files;
}

enum recorder_state recorder_work(void)
{
	wall_clock_watch();
	if (recorder_checks_files())
		notice_reset();
	begin_segment_if_due();
	drain(READS_PER_TURN);
	if (state() == RECORDER_RUNNING) {
		pipeline_flush(false);
		kallsyms_step();
	}
	return state();
}

enum recorder_state recorder_dump(void)
{
	uint64_t asked = now_ns();

	notice_reset();
	if (fs_write("dump", "1"))
		recorder.broken = true;
	/*
	 * If samples arrive faster than the disk takes them, the buffer never becomes empty. So
	 * also stop once every sample from before the request has been read.
	 */
	while (state() == RECORDER_RUNNING && read_once())
		if (!recorder.restart_is_requested && pipeline_has_passed(asked))
			break;
	write_through();
	recorder.dump_ticket = kallsyms_ticket();
	return state();
}

bool recorder_dump_is_complete(void)
{
	return kallsyms_has_served(recorder.dump_ticket);
}

void recorder_cancel(void)
{
	fs_stop();
	fs_discard_unread(recorder.buffer);
	end_recording();
}

enum recorder_state recorder_finish(unsigned int patience_ms)
{
	uint64_t deadline = now_ns() + patience_ms * NS_PER_MS;

	if (fs_stop())
		recorder.broken = true;
	drain(UINT_MAX);
	write_through();
	/*
	 * After a full disk or the size limit, discard the rest, or the next recorder would
	 * save it as unread samples.
	 */
	if (state() != RECORDER_RUNNING)
		fs_discard_unread(recorder.buffer);
	close_fd(&recorder.buffer);
	while (state() != RECORDER_FAILED && kallsyms_is_refreshing() && now_ns() < deadline)
		kallsyms_step();
	if (kallsyms_is_refreshing())
		warn_user("the symbols of a kernel module that was loaded just now were not saved");
	end_recording();
	return state();
}
