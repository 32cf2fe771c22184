// SPDX-License-Identifier: GPL-2.0
/* The dry run: samples briefly without a recording, to test what the module can do here. */
#include <poll.h>

#include "tools/common/record_walk.h"
#include "tools/device/module/dry_run.h"
#include "tools/device/module/setup.h"
#include "tools/device/os/clock.h"
#include "tools/device/os/files.h"

#define ENOUGH_SAMPLES	20
#define FREQUENCY	2000
#define PATIENCE	(2 * NS_PER_SECOND)

static void count_kernel_chains(struct dry_run *run, int buffer)
{
	static __u64 block[RECORD_SIZE_LIMIT / sizeof(__u64)];
	struct record_walk walk = record_walk_over(block, 0);
	struct perf_event_header *record;
	enum walk_step step;

	while ((step = record_walk_next(&walk, &record)) != WALK_DAMAGED) {
		if (step == WALK_INCOMPLETE &&
		    record_walk_refill(&walk, buffer, block, sizeof(block)) <= 0)
			return;
		if (step != WALK_RECORD || record->type != PERF_RECORD_SAMPLE ||
		    (record->misc & PERF_RECORD_MISC_CPUMODE_MASK) != PERF_RECORD_MISC_KERNEL)
			continue;
		run->kernel_samples++;
		run->kernel_chains_cut += !!(record->misc & OP_MISC_KERNEL_CHAIN_CUT);
	}
}

/* The loop that polls the totals also serves as the workload that is sampled. */
static enum dry_run_outcome sample(struct dry_run *run, int buffer)
{
	uint64_t deadline = now_ns() + PATIENCE;

	if (fs_start())
		return DRY_RUN_FAILED;
	do {
		fs_read_stats(&run->stats);
	} while (run->stats.received < ENOUGH_SAMPLES && now_ns() < deadline);
	fs_stop();
	count_kernel_chains(run, buffer);
	fs_discard_unread(buffer);
	return DRY_RUN_MADE;
}

static enum dry_run_outcome set_up_and_sample(struct dry_run *run, int buffer)
{
	struct settings settings = {
		.backend = "auto", .callgraph = 64, .unwind = "fp", .frequency = FREQUENCY,
	};
	static struct setup before, setup;
	enum dry_run_outcome outcome = DRY_RUN_FAILED;

	setup_read(&before);
	setup = before;
	if (!setup_apply_settings(&setup, &settings) && !setup_write(&setup))
		outcome = sample(run, buffer);
	setup_write(&before);
	return outcome;
}

void dry_run_make(struct dry_run *run)
{
	struct pollfd buffer = { .fd = -1, .events = POLLIN };

	*run = (struct dry_run){ .outcome = DRY_RUN_NOT_MADE };
	/* If sampling is on, do not open the buffer: closing it again would stop that run. */
	if (!fs_is_sampling())
		buffer.fd = fs_try_open_buffer();
	if (buffer.fd >= 0 && !poll(&buffer, 1, 0))
		run->outcome = set_up_and_sample(run, buffer.fd);
	fs_read("active_backend", run->backend, sizeof(run->backend));
	fs_read_state(&run->state);
	close_fd(&buffer.fd);
}
