// SPDX-License-Identifier: GPL-2.0
/* Allocates and frees each CPU's rings, and reads its statistics. */
#include <linux/cpumask.h>

#include "driver/buffer/channel.h"

DEFINE_PER_CPU(struct op_channel, op_channels);

/* Allocates the rings that @cpu lacks, on that CPU. A reader may be active, if it came late. */
int op_channel_add_rings(unsigned int cpu, const struct op_ring_shape *shapes)
{
	struct op_channel *channel = per_cpu_ptr(&op_channels, cpu);
	struct op_ring *ring;
	int kind;

	for (kind = 0; kind < OP_NR_RINGS; kind++) {
		if (channel->rings[kind] || !shapes[kind].size)
			continue;
		ring = op_ring_alloc(shapes[kind].size, shapes[kind].max_record);
		if (!ring)
			return -ENOMEM;
		op_ring_set_wake_level(ring, shapes[kind].wake_level);
		/* Pairs with the acquire in ring_with_new_records(). */
		smp_store_release(&channel->rings[kind], ring);
	}
	return 0;
}

/* The size of all CPUs' rings together. Sampling must be off. */
u64 op_channels_ring_bytes(void)
{
	const struct op_ring *ring;
	u64 bytes = 0;
	int cpu, kind;

	for_each_possible_cpu(cpu) {
		for (kind = 0; kind < OP_NR_RINGS; kind++) {
			ring = per_cpu(op_channels.rings, cpu)[kind];
			bytes += ring ? ring->size : 0;
		}
	}
	return bytes;
}

static bool has_shape(const struct op_ring *ring, const struct op_ring_shape *shape)
{
	return ring->size == shape->size && ring->max_record == shape->max_record &&
	       ring->wake_level == shape->wake_level;
}

/*
 * Keeps the rings that match @shapes and releases the others, or all of them if @shapes
 * is NULL. Unread records survive, because the queue holds its own references to their
 * rings. No producer may be running.
 */
void op_channels_keep_rings(const struct op_ring_shape *shapes)
{
	struct op_ring **rings;
	int cpu, kind;

	for_each_possible_cpu(cpu) {
		rings = per_cpu(op_channels.rings, cpu);
		for (kind = 0; kind < OP_NR_RINGS; kind++) {
			if (!rings[kind] || (shapes && has_shape(rings[kind], &shapes[kind])))
				continue;
			op_ring_put(rings[kind]);
			rings[kind] = NULL;
		}
	}
}

/*
 * Zeroes the statistics for a new stream. The side-band hooks are already running, so
 * losses that are not yet reported belong to the new stream, and are kept.
 */
void op_channels_zero_stats(void)
{
	struct op_channel *channel;
	int cpu;

	for_each_possible_cpu(cpu) {
		channel = per_cpu_ptr(&op_channels, cpu);
		memset(channel->stats, 0, sizeof(channel->stats));
		channel->stats[OP_STAT_SIDEBAND_MISSED] =
			channel->sideband_misses.counted - channel->sideband_misses.reported;
		channel->stats[OP_STAT_SIDEBAND_LOST] = channel->stats[OP_STAT_SIDEBAND_MISSED] +
			channel->sideband_loss.counted - channel->sideband_loss.reported;
	}
}

u64 op_channel_stat(unsigned int cpu, enum op_stat stat)
{
	const u64 *count = &per_cpu(op_channels.stats, cpu)[stat];
	u64 value;

	/* A 32-bit CPU writes the count in two halves, so retry if the upper half changed. */
	do {
		value = READ_ONCE(*count);
	} while (BITS_PER_LONG == 32 && value >> 32 != READ_ONCE(*count) >> 32);
	return value;
}
