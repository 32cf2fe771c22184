// SPDX-License-Identifier: GPL-2.0
/*
 * Builds a sample's call stack: first the chain that was recorded, and then the user's
 * part by one of the methods that Documentation/callgraphs.rst describes.
 */
#include "tools/lib/profile/copied_stack.h"
#include "tools/lib/profile/lbr_stack.h"
#include "tools/lib/profile/link_caller.h"
#include "tools/lib/profile/resolve.h"
#include "tools/lib/profile/unwinding.h"
#include "tools/lib/profile/walked_chain.h"

/* Since Linux 6.19, this marker says that the user's part of the chain is in a later record. */
#define CONTEXT_USER_DEFERRED	((uint64_t)-640)

/*
 * Whether the chain's first address stands for the leaf. With a precise event, the CPU
 * stores the sample's address and runs on until the interrupt, where the chain starts.
 */
static bool is_leaf(const struct op_record *record, uint64_t address, bool in_leafs_context)
{
	return address == record->sample.ip || (record->event->attr.precise_ip && in_leafs_context);
}

/* A chain holds addresses, and markers that start each context: kernel, user or guest. */
static void add_recorded_callers(struct op_profile *profile, const struct op_record *record,
				 struct op_stack *stack)
{
	const struct op_process *process = record->thread->process;
	const struct op_words chain = record->sample.chain;
	bool in_kernel = stack->frames.at[0].kernel, kernel = in_kernel, foreign = false;
	bool first = true, interrupted = false;

	for (size_t i = 0; i < chain.count; i++) {
		uint64_t address = op_word(&chain, i);

		if (address >= (uint64_t)PERF_CONTEXT_MAX) {
			kernel = address == (uint64_t)PERF_CONTEXT_KERNEL;
			foreign = !kernel && address != (uint64_t)PERF_CONTEXT_USER;
			stack->cut |= address == CONTEXT_USER_DEFERRED;
			/*
			 * A context's first address is an interrupted instruction, not a
			 * return address.
			 */
			interrupted = true;
			continue;
		}
		if (!address) {
			/* A zero ends the chain: ignore the rest of this context. */
			foreign = true;
		} else if (foreign || (first && is_leaf(record, address, kernel == in_kernel))) {
			/*
			 * Skip ignored contexts, and the leaf, which is already in the
			 * stack.
			 */
		} else {
			struct op_frame *frame = &op_push(&stack->frames);

			op_resolve(profile, process, address - (interrupted ? 0 : OP_INTO_CALL), kernel,
				   frame);
			frame->ip = address;
		}
		first = false;
		interrupted = false;
	}
}

/* Adds the user's frames from a copied stack or from LBR, or checks those of a walked chain. */
static void complete_user_part(struct op_profile *profile, const struct op_record *record,
			       struct op_stack *stack)
{
	bool from_module = record->event->backend;
	bool walked = from_module && record->misc & OP_MISC_USER_CHAIN_WALKED;
	bool copied = record->sample.regs.count &&
		      record->event->attr.sample_type & PERF_SAMPLE_STACK_USER;
	bool branches = op_has_lbr_stacks(record->event);
	bool linked = record->sample.regs.count && !copied;
	size_t first = 0;
	bool whole;

	if (!walked && !copied && !branches && !linked)
		return;
	while (first < stack->frames.count && stack->frames.at[first].kernel)
		first++;
	/* Some recorders unwind the copy themselves, and store both the chain and the copy. */
	if (copied && !branches && stack->frames.count > first + 1)
		return;
	if (!profile->unwinding)
		profile->unwinding = op_alloc(1, sizeof(*profile->unwinding));
	linked = linked && record->sample.chain.count && first < stack->frames.count &&
		 op_insert_link_caller(profile, record, stack, first);
	if (!walked && !copied && !branches)
		return;
	profile->unwinding->stacks++;
	if (walked)
		whole = first < stack->frames.count &&
			op_check_walked_chain(profile->unwinding, record, stack, first, linked);
	else if (branches)
		whole = op_add_lbr_callers(profile, record, stack, first);
	else
		whole = op_unwind_copied_stack(profile, record, stack);
	stack->cut = !whole || (from_module && record->misc & OP_MISC_KERNEL_CHAIN_CUT);
}

void op_profile_stack(struct op_profile *profile, const struct op_record *record,
		      struct op_stack *stack)
{
	stack->frames.count = 0;
	stack->cut = record->event->backend &&
		     record->misc & (OP_MISC_KERNEL_CHAIN_CUT | OP_MISC_USER_CHAIN_CUT);
	op_profile_leaf(profile, record, &op_push(&stack->frames));
	add_recorded_callers(profile, record, stack);
	complete_user_part(profile, record, stack);
	for (size_t i = 0; profile->images.filtered && i < stack->frames.count; i++)
		stack->frames.at[i].image->shown = true;
}
