// SPDX-License-Identifier: GPL-2.0
/*
 * Decodes a thread's trace into items, block by block.
 *
 * Each block gets its own libipt decoder, which sees only that block's bytes. Given a
 * whole trace, libipt reads ahead past PSB packets: decoding would run on into the
 * next block, and an error in one block would lose the next too.
 */
#include "tools/lib/pt/decode.h"

#include <malloc.h>
#include <stdlib.h>

#include "tools/lib/pt/libipt.h"
#include "tools/lib/pt/plan.h"

/* The state of Brent's cycle detection, over the jumps and calls that consumed no packet. */
struct loop_search {
	uint64_t offset;		/* in the trace */
	uint64_t ip;
	uint64_t jumps;
};

struct op_pt_decoder {
	const struct op_pt_bundle *bundle;
	const struct op_pt_process *process;
	struct op_pt_plan plan;
	size_t next_step;
	struct op_pt_decoder_stats stats;

	uint64_t next_id;
	uint32_t cpu;
	uint64_t tsc;
	uint64_t block_tsc;		/* of the last block that had one */
	uint64_t first_tsc;		/* the first TSC seen after item first_tsc_id - 1 */
	uint64_t first_tsc_id;

	/* The state of the current block. */
	struct pt_insn_decoder *libipt;	/* NULL between blocks */
	int status;
	const struct op_pt_block *block, *next_block;
	struct loop_search loop;
};

static void note_memory(struct op_pt_decoder *decoder)
{
	size_t bytes = malloc_usable_size(decoder) + malloc_usable_size(decoder->plan.steps.at) +
		       malloc_usable_size(decoder->libipt);

	if (bytes > decoder->stats.peak_bytes)
		decoder->stats.peak_bytes = bytes;
}

static void note_tsc(struct op_pt_decoder *decoder, uint64_t tsc)
{
	if (tsc != decoder->tsc && decoder->first_tsc_id != decoder->next_id) {
		decoder->first_tsc = tsc;
		decoder->first_tsc_id = decoder->next_id;
	}
	decoder->tsc = tsc;
}

static bool emit(struct op_pt_decoder *decoder, struct op_pt_item *item, enum op_pt_item_kind kind,
		 const char *text, uint64_t ip)
{
	*item = (struct op_pt_item){ decoder->next_id++, decoder->tsc, ip, text, decoder->cpu, kind };
	return true;
}

static bool end_block(struct op_pt_decoder *decoder)
{
	pt_insn_free_decoder(decoder->libipt);
	decoder->libipt = NULL;
	decoder->block = NULL;
	return false;
}

/*
 * Ends the block with an error item. The error happened at some point after the last
 * item, so it gets the first TSC that was seen since then.
 */
static bool abandon_block(struct op_pt_decoder *decoder, struct op_pt_item *item, const char *text,
			  uint64_t ip)
{
	end_block(decoder);
	emit(decoder, item, OP_PT_ERROR, text, ip);
	if (decoder->first_tsc_id == item->id)
		item->tsc = decoder->first_tsc;
	return true;
}

/*
 * Handles a negative status from libipt. Reaching the end of the block is an error
 * only if execution was still under way and the next block, of the same thread, should
 * have continued it.
 */
static bool fail(struct op_pt_decoder *decoder, struct op_pt_item *item, int status, uint64_t ip)
{
	const struct op_pt_block *next = decoder->next_block;
	bool was_cut = ip || !(decoder->status & pts_eos);

	if (status != -pte_eos)
		return abandon_block(decoder, item, pt_errstr(pt_errcode(status)), ip);
	if (was_cut && next && next->owner == decoder->block->owner)
		return abandon_block(decoder, item, "gap before the next PSB", ip);
	return end_block(decoder);
}

static void note_block_tsc(struct op_pt_decoder *decoder, const struct op_pt_block *block)
{
	if (decoder->block_tsc != OP_PT_NO_TSC &&
	    (!block->has_tsc || block->tsc < decoder->block_tsc))
		decoder->stats.tsc_errors++;
	if (block->has_tsc) {
		decoder->block_tsc = block->tsc;
		decoder->tsc = block->tsc;
	}
	decoder->first_tsc_id = UINT64_MAX;
}

static bool start_block(struct op_pt_decoder *decoder, const struct op_pt_step *step,
			struct op_pt_item *item)
{
	const struct op_pt_block *block = step->block;
	struct pt_config config =
		op_pt_config(decoder->bundle, step->trace, block->offset, block->size);
	bool is_last = block + 1 == step->trace->blocks.at + step->trace->blocks.count;
	int status = -pte_nomem;

	decoder->block = block;
	decoder->next_block = is_last ? NULL : block + 1;
	decoder->loop = (struct loop_search){};
	decoder->status = 0;
	decoder->stats.blocks++;
	note_block_tsc(decoder, block);

	decoder->libipt = pt_insn_alloc_decoder(&config);
	if (decoder->libipt) {
		note_memory(decoder);
		pt_insn_set_image(decoder->libipt, decoder->process->code);
		status = pt_insn_sync_set(decoder->libipt, 0);
	}
	if (status < 0)
		return fail(decoder, item, status, 0);
	decoder->status = status;
	return false;
}

static bool take_event(struct op_pt_decoder *decoder, struct op_pt_item *item)
{
	const struct op_pt_execution *owner = decoder->block->owner;
	struct pt_event event = { .type = ptev_tick };
	int status = pt_insn_event(decoder->libipt, &event, sizeof(event));

	if (status < 0)
		return fail(decoder, item, status, 0);
	decoder->status = status;
	decoder->loop.jumps = 0;
	if (event.has_tsc)
		note_tsc(decoder, event.tsc);
	/*
	 * Tracing resumed after this thread was switched out, so the rest is another
	 * thread's.
	 */
	if (owner && event.has_tsc && event.tsc >= owner->end && !(status & pts_ip_suppressed) &&
	    (event.type == ptev_enabled || event.type == ptev_overflow))
		return abandon_block(decoder, item, "the PSB block goes on past the switch out", 0);

	switch (event.type) {
	case ptev_disabled:
		return emit(decoder, item, OP_PT_EVENT, OP_PT_HARDWARE_DISABLED, 0);
	case ptev_async_disabled:
		return emit(decoder, item, OP_PT_EVENT, OP_PT_SOFTWARE_DISABLED, 0);
	case ptev_overflow:
		return emit(decoder, item, OP_PT_ERROR, pt_errstr(pte_overflow), 0);
	default:
		return false;
	}
}

/*
 * Detects an endless loop. Direct jumps consume no packet, so with the wrong binary or
 * a damaged trace, libipt could follow a loop of them forever.
 */
static bool loops_forever(struct op_pt_decoder *decoder, const struct pt_insn *instruction)
{
	struct loop_search *loop = &decoder->loop;
	uint64_t offset = 0;

	if (instruction->iclass != ptic_jump && instruction->iclass != ptic_call) {
		loop->jumps = 0;
		return false;
	}
	pt_insn_get_offset(decoder->libipt, &offset);
	if (offset != loop->offset)
		*loop = (struct loop_search){ .offset = offset };
	if (loop->jumps && instruction->ip == loop->ip)
		return true;
	loop->jumps++;
	if (!(loop->jumps & (loop->jumps - 1)))
		loop->ip = instruction->ip;
	return false;
}

static bool take_instruction(struct op_pt_decoder *decoder, struct op_pt_item *item)
{
	const struct op_pt_block *next = decoder->next_block;
	struct pt_insn instruction;
	int status;

	instruction.ip = 0;
	status = pt_insn_next(decoder->libipt, &instruction, sizeof(instruction));
	/*
	 * After the block's last packet, the instructions up to the next block's
	 * starting address still belong to this one. Stop when that address is
	 * reached.
	 */
	if (decoder->status & pts_eos && next && next->has_ip && instruction.ip == next->ip)
		return end_block(decoder);
	if (status < 0)
		return fail(decoder, item, status, instruction.ip);
	if (instruction.iclass != ptic_other && loops_forever(decoder, &instruction))
		return abandon_block(decoder, item, "endless loop of direct jumps", instruction.ip);
	decoder->status = status;
	emit(decoder, item, OP_PT_INSTRUCTION, NULL, instruction.ip);
	item->bits = instruction.mode == ptem_16bit ? 16 : instruction.mode == ptem_32bit ? 32 : 64;
	return true;
}

static bool take_step(struct op_pt_decoder *decoder, struct op_pt_item *item)
{
	const struct op_pt_step *step = &decoder->plan.steps.at[decoder->next_step++];

	if (step->block)
		return start_block(decoder, step, item);
	if (step->item.tsc != OP_PT_NO_TSC)
		decoder->tsc = step->item.tsc;
	decoder->cpu = step->item.cpu;
	*item = step->item;
	item->id = decoder->next_id++;
	item->tsc = decoder->tsc;
	return true;
}

bool op_pt_next(struct op_pt_decoder *decoder, struct op_pt_item *item)
{
	bool found = false;

	while (!found) {
		if (decoder->block && decoder->status & pts_event_pending)
			found = take_event(decoder, item);
		else if (decoder->block)
			found = take_instruction(decoder, item);
		else if (decoder->next_step < decoder->plan.steps.count)
			found = take_step(decoder, item);
		else
			break;
	}
	return found;
}

struct op_pt_decoder *op_pt_decoder_open(const struct op_pt_bundle *bundle,
					 const struct op_pt_thread *thread)
{
	struct op_pt_decoder *decoder = op_alloc(1, sizeof(*decoder));

	decoder->bundle = bundle;
	decoder->process = thread->process;
	decoder->plan = op_pt_plan(thread);
	decoder->cpu = bundle->kernel ? thread->tid : OP_NO_CPU;
	decoder->tsc = OP_PT_NO_TSC;
	decoder->block_tsc = OP_PT_NO_TSC;
	if (decoder->plan.steps.count)
		note_memory(decoder);
	return decoder;
}

struct op_pt_decoder_stats op_pt_decoder_stats(const struct op_pt_decoder *decoder)
{
	return decoder->stats;
}

void op_pt_decoder_close(struct op_pt_decoder *decoder)
{
	if (!decoder)
		return;
	end_block(decoder);
	free(decoder->plan.steps.at);
	free(decoder);
}
