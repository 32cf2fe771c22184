// SPDX-License-Identifier: GPL-2.0
/* Splits a trace into blocks at its PSB packets, the points where decoding can start. */
#include "tools/lib/pt/libipt.h"

static void find_blocks(const struct op_pt_bundle *bundle, struct op_pt_trace *trace)
{
	struct pt_config config = op_pt_config(bundle, trace, 0, trace->file.size);
	struct pt_packet_decoder *decoder = pt_pkt_alloc_decoder(&config);
	uint64_t offset;

	while (pt_pkt_sync_forward(decoder) >= 0 && pt_pkt_get_sync_offset(decoder, &offset) >= 0) {
		if (trace->blocks.count) {
			struct op_pt_block *last = &trace->blocks.at[trace->blocks.count - 1];

			if (offset <= last->offset)
				break;
			last->size = offset - last->offset;
		}
		op_push(&trace->blocks) = (struct op_pt_block){ offset, trace->file.size - offset };
	}
	pt_pkt_free_decoder(decoder);
}

static bool is_branch_packet(enum pt_packet_type type)
{
	return type == ppt_tnt_8 || type == ppt_tnt_64 || type == ppt_tip || type == ppt_tip_pge ||
	       type == ppt_tip_pgd;
}

static void find_tsc(const struct pt_config *config, struct op_pt_block *block)
{
	struct pt_packet_decoder *decoder = pt_pkt_alloc_decoder(config);
	int status = pt_pkt_sync_set(decoder, 0);
	struct pt_packet packet;

	while (status >= 0 && !block->has_tsc) {
		status = pt_pkt_next(decoder, &packet, sizeof(packet));
		if (status < 0 || is_branch_packet(packet.type))
			break;
		if (packet.type == ppt_tsc) {
			block->tsc = packet.payload.tsc.tsc;
			block->has_tsc = true;
		}
	}
	pt_pkt_free_decoder(decoder);
}

/*
 * Finds the address at which the block starts; false if its header is damaged. This
 * uses libipt's query decoder, which knows the CPU errata that make the address
 * invalid.
 */
static bool find_ip(const struct pt_config *config, struct op_pt_block *block)
{
	struct pt_query_decoder *decoder = pt_qry_alloc_decoder(config);
	int status = pt_qry_sync_set(decoder, &block->ip, 0);

	pt_qry_free_decoder(decoder);
	block->has_ip = status >= 0 && !(status & pts_ip_suppressed);
	return status >= 0;
}

static bool is_padding(const struct op_pt_file *file)
{
	return !file->data[0] && !memcmp(file->data, file->data + 1, file->size - 1);
}

void op_pt_split(const struct op_pt_bundle *bundle, struct op_pt_trace *trace)
{
	if (!trace->file.size)
		return;
	find_blocks(bundle, trace);
	if (!trace->blocks.count && !is_padding(&trace->file))
		op_notify(bundle->recording, OP_NOTICE_INPUT,
			  "%s has no PSB packet, so none of it can be decoded", trace->file.path);

	for (size_t i = 0; i < trace->blocks.count; i++) {
		struct op_pt_block *block = &trace->blocks.at[i];
		struct pt_config config = op_pt_config(bundle, trace, block->offset, block->size);

		find_tsc(&config, block);
		/*
		 * A damaged block without a TSC would belong to no thread, and its
		 * error would not be shown. Give it the previous block's TSC, since
		 * the thread that ran last is its likeliest owner.
		 */
		if (!find_ip(&config, block) && !block->has_tsc && i) {
			block->tsc = block[-1].tsc;
			block->has_tsc = block[-1].has_tsc;
		}
	}
}
