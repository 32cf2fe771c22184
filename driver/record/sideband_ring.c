// SPDX-License-Identifier: GPL-2.0
/* Writes mappings into this CPU's side-band ring, and counts the records that are lost. */
#include "driver/record/sideband_ring.h"
#include "driver/trace/trace.h"

void op_sideband_lose(unsigned long records)
{
	struct op_channel *channel = this_cpu_ptr(&op_channels);

	WRITE_ONCE(channel->sideband_loss.counted, channel->sideband_loss.counted + records);
	channel->stats[OP_STAT_SIDEBAND_LOST] += records;
	trace_sideband_loss(records);
	op_stream_wake();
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
