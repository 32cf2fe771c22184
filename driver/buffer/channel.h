/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A channel is what one CPU hands to the stream: a ring of samples, a ring of side-band
 * records, and the statistics. Samples come from one interrupt context and side-band from
 * tasks. With a ring for each, no writer interrupts another on the same ring, and a flood
 * of samples cannot crowd out the mappings that are needed to name them.
 */
#ifndef OPROFILE_CHANNEL_H
#define OPROFILE_CHANNEL_H

#include <linux/percpu.h>

#include "driver/buffer/ring.h"
#include "driver/uapi/abi.h"

enum op_ring_kind {
	OP_SAMPLE_RING,
	OP_SIDEBAND_RING,
	OP_WAIT_RING,		/* samples of waits, written with interrupts off; often absent */
	OP_NR_RINGS
};

struct op_ring_shape {
	unsigned long size, wake_level;
	unsigned int max_record;
};

enum op_stat {
	OP_STAT_RECEIVED,
	OP_STAT_LOST,
	OP_STAT_FILTERED,
	OP_STAT_THROTTLED,
	OP_STAT_MISSED,
	OP_STAT_CHAIN_CUT,
	OP_STAT_RULE_HIT,
	OP_STAT_RULE_MISS,
	OP_STAT_INVALID_IP,
	OP_STAT_SIDEBAND_LOST,
	OP_STAT_SIDEBAND_MISSED,
	OP_STAT_WAIT_SEEN,
	OP_STAT_WAIT_THINNED,
	OP_NR_STATS
};

/* The CPU increments `counted`. The reader's side reports the difference, and then catches up. */
struct op_loss {
	unsigned long counted, reported;
};

struct op_channel {
	struct op_ring *rings[OP_NR_RINGS];
	u64 stats[OP_NR_STATS];
	u32 random;			/* see op_next_period() */
	bool clock_is_off_limits;	/* see op_sideband_clock() */
	bool skipped_period;		/* see op_note_skipped_period() */
	u64 overflows[OP_MAX_SLOTS];	/* of each event, since this CPU was started */
	u64 totals[OP_MAX_SLOTS];	/* each slot's events, apart from what `overflows` implies */
	struct op_loss sideband_loss;	/* to a full ring */
	struct op_loss sideband_misses;	/* for any other cause */
	struct op_loss sample_loss[OP_MAX_SLOTS];
};

DECLARE_PER_CPU(struct op_channel, op_channels);

int op_channel_add_rings(unsigned int cpu, const struct op_ring_shape *shapes);
u64 op_channels_ring_bytes(void);
void op_channels_keep_rings(const struct op_ring_shape *shapes);
void op_channels_zero_stats(void);
u64 op_channel_stat(unsigned int cpu, enum op_stat stat);

#endif /* OPROFILE_CHANNEL_H */
