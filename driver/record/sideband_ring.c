// SPDX-License-Identifier: GPL-2.0
/* Writes mappings into this CPU's side-band ring, and counts the records that are lost. */
#include "driver/record/sideband_ring.h"
#include "driver/trace/trace.h"

static void count_loss(struct op_loss *loss, unsigned long records)
{
	WRITE_ONCE(loss->counted, loss->counted + records);
	this_cpu_ptr(&op_channels)->stats[OP_STAT_SIDEBAND_LOST] += records;
	trace_sideband_loss(records);
	op_stream_wake();
}

void op_sideband_overflow(void)
{
	count_loss(&this_cpu_ptr(&op_channels)->sideband_loss, 1);
}

/* For a loss that a larger ring would not have prevented. */
void op_sideband_lose(unsigned long records)
{
	struct op_channel *channel = this_cpu_ptr(&op_channels);

	channel->stats[OP_STAT_SIDEBAND_MISSED] += records;
	count_loss(&channel->sideband_misses, records);
}

void op_sideband_mapping(const struct op_origin *origin, const struct op_mapping *mapping)
{
	size_t size = op_mmap2_size(mapping);
	void *to = op_sideband_reserve(size);

	if (!to)
		return;
	op_encode_mmap2(to, origin, mapping);
	op_sideband_commit(size);
}
