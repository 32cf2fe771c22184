// SPDX-License-Identifier: GPL-2.0
/*
 * Writes a sample into this CPU's ring. This is the hot path: the record is built in
 * place, with no lock, allocation or division.
 */
#include <linux/ktime.h>
#include <linux/ptrace.h>
#include <linux/sched.h>

#include "driver/buffer/stream.h"
#include "driver/sample/callchain.h"
#include "driver/sample/sample.h"
#include "driver/sample/selftest.h"
#include "driver/sample/throttle.h"
#include "driver/trace/trace.h"

/* Discards a sample on purpose. A self-test wants no CPU mode, so all its samples come here. */
static noinline void drop(const struct op_event *event, enum op_stat why, u64 now)
{
	if (event->run->is_selftest)
		return op_selftest_sample(event->run);
	this_cpu_ptr(&op_channels)->stats[why]++;
	op_throttle_charge(event, now);
}

/* Counts a wanted sample that cannot be stored. The reader gets a LOST_SAMPLES record. */
static noinline void lose(const struct op_event *event, struct pt_regs *regs)
{
	struct op_channel *channel = this_cpu_ptr(&op_channels);
	struct op_loss *loss = &channel->sample_loss[event->index];

	WRITE_ONCE(loss->counted, loss->counted + 1);
	channel->stats[OP_STAT_LOST]++;
	trace_loss(event->slot, instruction_pointer(regs));
}

static noinline void add_optional_fields(struct op_sample_record *record,
					 const struct op_run *run, struct pt_regs *regs,
					 u32 weight)
{
	u64 *end = (u64 *)(record + 1);

	if (run->polled)
		*end++ = weight;
	if (run->depth)
		end = op_callchain_store(end, run, regs, &record->header.misc);
	record->header.size = (char *)end - (char *)record;
}

/* Runs in the overflow interrupt, which may be an NMI. */
void op_sample(const struct op_event *event, struct pt_regs *regs, u32 weight)
{
	struct op_channel *channel = this_cpu_ptr(&op_channels);
	struct op_sample_record *record;
	struct op_ring *ring;
	u16 mode;
	u64 now;

	channel->heard[event->index] = true;
	if (unlikely(channel->clock_is_off_limits)) {
		channel->stats[OP_STAT_RECEIVED]++;
		return lose(event, regs);
	}
	now = ktime_get_mono_fast_ns();
	if (unlikely(!regs))
		return drop(event, OP_STAT_INVALID_IP, now);
	trace_overflow(event->slot, instruction_pointer(regs));

	mode = user_mode(regs) ? PERF_RECORD_MISC_USER : PERF_RECORD_MISC_KERNEL;
	if (unlikely(event->unwanted_modes & mode))
		return drop(event, OP_STAT_FILTERED, now);

	channel->stats[OP_STAT_RECEIVED]++;
	ring = channel->rings[OP_SAMPLE_RING];
	record = op_ring_reserve(ring, event->max_size);
	if (unlikely(!record)) {
		lose(event, regs);
		return op_throttle_charge(event, now);
	}

	record->header.type = PERF_RECORD_SAMPLE;
	record->header.misc = mode;
	record->header.size = sizeof(*record);
	record->id = event->id;
	record->ip = instruction_pointer(regs);
	record->pid = current->tgid;
	record->tid = current->pid;
	record->time = now;
	record->cpu = smp_processor_id();
	record->reserved = 0;
	if (unlikely(event->max_size != sizeof(*record)))
		add_optional_fields(record, event->run, regs, weight);

	op_stream_commit(ring, record->header.size);
	op_throttle_charge(event, now);
}
