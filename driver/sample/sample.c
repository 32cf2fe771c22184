// SPDX-License-Identifier: GPL-2.0
/*
 * Writes a sample into this CPU's ring. This is the hot path: the record is built in
 * place, with no lock, allocation or division.
 */
#include <linux/irq_work.h>
#include <linux/ktime.h>
#include <linux/ptrace.h>
#include <linux/sched.h>

#include "driver/buffer/stream.h"
#include "driver/sample/callchain.h"
#include "driver/sample/sample.h"
#include "driver/sample/selftest.h"
#include "driver/sample/throttle.h"
#include "driver/trace/trace.h"

/* Bounds the time spent repeating one late sample. */
#define MAX_REPEATED_BYTES	16384

/* Discards a sample on purpose. A self-test wants no CPU mode, so all its samples come here. */
static noinline void drop(const struct op_event *event, enum op_stat why, u32 weight, u64 now,
			  struct pt_regs *regs)
{
	struct op_channel *channel = this_cpu_ptr(&op_channels);

	if (event->run->is_selftest)
		return op_selftest_sample(event->run);
	channel->stats[why]++;
	if (why == OP_STAT_FILTERED)
		channel->totals[event->slot] -= event->run->polled ? weight : event->period;
	op_throttle_charge(event, now, regs);
}

/* A slot's total gets one period from each overflow. A late sample stands for more. */
static void add_skipped_periods(const struct op_event *event, u32 periods)
{
	if (!event->is_default)
		this_cpu_ptr(&op_channels)->totals[event->slot] += (u64)(periods - 1) * event->period;
}

/* Counts a wanted sample that cannot be stored. The reader gets a LOST_SAMPLES record. */
static noinline void lose(const struct op_event *event, u32 weight, struct pt_regs *regs)
{
	struct op_channel *channel = this_cpu_ptr(&op_channels);
	struct op_loss *loss = &channel->sample_loss[event->index];

	if (weight > 1 && !event->run->polled)
		add_skipped_periods(event, weight);
	WRITE_ONCE(loss->counted, loss->counted + 1);
	channel->stats[OP_STAT_LOST]++;
	trace_loss(event->slot, instruction_pointer(regs));
}

/* The record arrives with op_sample()'s weight in `late`. A polled run needs it as PERIOD. */
static noinline void add_optional_fields(struct op_sample_record *record,
					 const struct op_run *run, struct pt_regs *regs)
{
	u64 *end = (u64 *)(record + 1);

	if (run->polled) {
		*end++ = record->late;
		record->late = 0;
	}
	if (run->depth)
		end = op_callchain_store(end, run, regs, &record->header.misc);
	record->header.size = (char *)end - (char *)record;
}

/*
 * Repeats a late sample for each period that it stands for, because perf and older readers
 * give all samples one weight. If that would take too much room, the last copy carries the
 * remaining periods. Returns that copy, which is not yet committed.
 */
static noinline struct op_sample_record *repeat(const struct op_event *event, struct op_ring *ring,
						struct op_sample_record *record)
{
	u64 *stats = this_cpu_ptr(&op_channels)->stats;
	unsigned int size = record->header.size, copied;
	struct op_sample_record *copy;
	u32 periods = record->late;

	add_skipped_periods(event, periods);
	for (copied = size; periods > 1 && copied <= MAX_REPEATED_BYTES; copied += size) {
		if (!op_ring_has_room(ring, 2 * size))
			break;
		record->late = 1;
		op_ring_commit(ring, size);
		copy = op_ring_reserve(ring, size);
		record = memcpy(copy, record, size);
		record->late = --periods;
		record->time++;		/* samply drops a sample with the last one's time */
		stats[OP_STAT_RECEIVED]++;
		if (record->header.misc & (OP_MISC_KERNEL_CHAIN_CUT | OP_MISC_USER_CHAIN_CUT))
			stats[OP_STAT_CHAIN_CUT]++;
		trace_overflow(event->slot, record->ip);
	}
	return record;
}

/*
 * The reader is woken by an irq_work. A uniprocessor ARM has no interrupt for those, and
 * would leave it until the next tick, when the ring may have overflowed.
 */
static noinline void wake_reader(void)
{
	op_stream_wake();
	if (nr_cpu_ids == 1 && !in_nmi())
		irq_work_run();
}

/* Runs in the overflow interrupt, which may be an NMI. */
void op_sample(const struct op_event *event, struct pt_regs *regs, u32 weight)
{
	struct op_channel *channel = this_cpu_ptr(&op_channels);
	struct op_sample_record *record;
	struct op_ring *ring;
	u16 mode;
	u64 now;

	channel->overflows[event->index]++;
	if (unlikely(channel->clock_is_off_limits)) {
		channel->stats[OP_STAT_RECEIVED]++;
		lose(event, weight, regs);
		return op_throttle_charge_blind(event);
	}
	now = ktime_get_mono_fast_ns();
	if (unlikely(!regs))
		return drop(event, OP_STAT_INVALID_IP, weight, now, regs);
	trace_overflow(event->slot, instruction_pointer(regs));

	mode = user_mode(regs) ? PERF_RECORD_MISC_USER : PERF_RECORD_MISC_KERNEL;
	if (unlikely(event->unwanted_modes & mode))
		return drop(event, OP_STAT_FILTERED, weight, now, regs);

	channel->stats[OP_STAT_RECEIVED]++;
	ring = channel->rings[OP_SAMPLE_RING];
	record = op_ring_reserve(ring, event->max_size);
	if (unlikely(!record)) {
		lose(event, weight, regs);
		return op_throttle_charge(event, now, regs);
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
	record->late = weight;
	if (unlikely(event->max_size != sizeof(*record)))
		add_optional_fields(record, event->run, regs);
	if (unlikely(record->late > 1))
		record = repeat(event, ring, record);

	if (unlikely(op_ring_commit(ring, record->header.size)))
		wake_reader();
	op_throttle_charge(event, now, regs);
}
