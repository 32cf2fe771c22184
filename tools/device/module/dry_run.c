// SPDX-License-Identifier: GPL-2.0
/* A short run that records nothing, to learn what the module can do here. */
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "tools/device/module/dry_run.h"
#include "tools/device/module/setup.h"
#include "tools/device/os/clock.h"
#include "tools/device/os/files.h"

#define ENOUGH_SAMPLES	20
#define PATIENCE	(2 * NS_PER_SECOND)

static void count_kernel_chains(struct trial *trial, int buffer)
{
	struct op_stream_header start;
	struct perf_event_header record;
	static char body[UINT16_MAX];

	if (read(buffer, &start, sizeof(start)) != sizeof(start))
		return;
	while (read(buffer, &record, sizeof(record)) == sizeof(record) &&
	       record.size >= sizeof(record) &&
	       read(buffer, body, record.size - sizeof(record)) >= 0) {
		if (record.type != PERF_RECORD_SAMPLE ||
		    (record.misc & PERF_RECORD_MISC_CPUMODE_MASK) != PERF_RECORD_MISC_KERNEL)
			continue;
		trial->kernel_samples++;
		trial->kernel_chains_cut += !!(record.misc & OP_MISC_KERNEL_CHAIN_CUT);
	}
}

/* Reading the totals is the work that gets sampled. */
static enum trial_outcome sample(struct trial *trial, int buffer)
{
	uint64_t deadline = now_ns() + PATIENCE;

	if (fs_start())
		return TRIAL_FAILED;
	do {
		fs_read_stats(&trial->stats);
	} while (trial->stats.received < ENOUGH_SAMPLES && now_ns() < deadline);
	fs_stop();
	count_kernel_chains(trial, buffer);
	fs_discard_unread(buffer);
	return TRIAL_RAN;
}

static enum trial_outcome set_up_and_sample(struct trial *trial, int buffer)
{
	struct settings settings = { .backend = "auto", .callgraph = 64, .unwind = "fp" };
	static struct setup before, setup;
	enum trial_outcome outcome = TRIAL_FAILED;

	setup_read(&before);
	setup = before;
	if (!setup_apply_settings(&setup, &settings) && !setup_write(&setup))
		outcome = sample(trial, buffer);
	setup_write(&before);
	return outcome;
}

void trial_run(struct trial *trial)
{
	struct pollfd buffer = { .fd = -1, .events = POLLIN };

	*trial = (struct trial){ .outcome = TRIAL_NOT_MADE };
	/* Closing the buffer would stop a run that has no other reader. */
	if (!fs_is_sampling())
		buffer.fd = open(FS_ROOT "/buffer", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	if (buffer.fd >= 0 && !poll(&buffer, 1, 0))
		trial->outcome = set_up_and_sample(trial, buffer.fd);
	fs_read("active_backend", trial->backend, sizeof(trial->backend));
	fs_read("status", trial->status, sizeof(trial->status));
	close_fd(&buffer.fd);
}
