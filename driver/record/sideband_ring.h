/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Writes side-band records into this CPU's ring. Callers run in a task with preemption off,
 * and never nest, so each ring has only one producer.
 */
#ifndef OPROFILE_SIDEBAND_RING_H
#define OPROFILE_SIDEBAND_RING_H

#include <linux/ktime.h>
#include <linux/sched.h>

#include "driver/buffer/encode.h"
#include "driver/buffer/stream.h"
#include "driver/trace/context.h"

void op_sideband_overflow(void);
void op_sideband_lose(unsigned long records);
void op_sideband_mapping(const struct op_origin *origin, const struct op_mapping *mapping);

/* Returns NULL, and counts a loss, if the ring is full or the CPU is too new to have one. */
static inline void *op_sideband_reserve(size_t size)
{
	struct op_ring *ring = __this_cpu_read(op_channels.rings[OP_SIDEBAND_RING]);
	void *to = ring ? op_ring_reserve(ring, size) : NULL;

	if (!ring)
		op_sideband_lose(1);
	else if (!to)
		op_sideband_overflow();
	return to;
}

static inline void op_sideband_commit(size_t size)
{
	op_stream_commit(__this_cpu_read(op_channels.rings[OP_SIDEBAND_RING]), size);
}

/*
 * Reads the clock, possibly inside a kprobe handler. While port I/O is traced, the clock
 * may be a probed port. Kprobes allows that second level of probe, but hits BUG() on a
 * third, which an NMI sample would cause by reading the clock too. So the flag makes
 * op_sample() count such a sample as lost.
 */
static inline u64 op_sideband_clock(void)
{
	u64 now;

	__this_cpu_write(op_channels.clock_is_off_limits, READ_ONCE(op_clock_may_be_probed));
	barrier();
	now = ktime_get_mono_fast_ns();
	barrier();
	__this_cpu_write(op_channels.clock_is_off_limits, false);
	return now;
}

/* @task is NULL for a record about the kernel. */
static inline struct op_origin op_origin_of(const struct task_struct *task)
{
	return (struct op_origin){
		.pid = task ? task->tgid : OP_KERNEL_PID,
		.tid = task ? task->pid : 0,
		.cpu = smp_processor_id(),
		.time = op_sideband_clock(),
	};
}

#endif /* OPROFILE_SIDEBAND_RING_H */
