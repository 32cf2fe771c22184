// SPDX-License-Identifier: GPL-2.0
/*
 * In call-stack mode, Intel's last branch records (LBR) gain an entry at each call and
 * lose it at the return. Each entry has the addresses of the call and of its target.
 */
#include "tools/lib/profile/lbr_stack.h"

#include "tools/lib/profile/unwinding.h"

enum { FROM, TO, WORDS_IN_ENTRY = 3 };

#define DIRECT_CALL_SIZE	5
/* The fewest entries that a CPU with this mode has. Deeper calls overwrite the oldest. */
#define MIN_ENTRIES		16

/*
 * The branch records stop a little after a precise sample's address. Whether the
 * sampled function has made this call in between, which would make it its own caller.
 */
static bool follows_sample(struct op_profile *profile, const struct op_record *record,
			   const struct op_frame *leaf, const struct op_frame *call, uint64_t target)
{
	struct op_frame callee;

	if (!record->event->attr.precise_ip || !leaf->symbol || call->symbol != leaf->symbol)
		return false;
	op_profile_resolve(profile, record->thread->process, target, false, &callee);
	return callee.symbol != leaf->symbol;
}

static bool is_whole(struct op_unwinding *unwinding, const struct op_frame *outermost,
		     size_t entries)
{
	struct op_unwind_image *image = NULL;
	const struct op_step *step;

	if (outermost->kernel)
		return true;
	if (outermost->vaddr_known)
		image = op_unwinding_image(unwinding, outermost->image);
	/* Without the code, assume that entries were overwritten only if all may be in use. */
	if (!image)
		return entries && entries < MIN_ENTRIES;
	step = op_code_step(&image->code, outermost->vaddr, true);
	return step && step->kind == OP_STEP_OUTERMOST;
}

bool op_add_lbr_callers(struct op_profile *profile, const struct op_record *record,
			struct op_stack *stack, size_t first)
{
	const struct op_words *words = &record->sample.branches;

	stack->frames.count = op_min(stack->frames.count, first + 1);
	for (size_t i = 0; i < words->count; i += WORDS_IN_ENTRY) {
		uint64_t from = op_word(words, i + FROM), to = op_word(words, i + TO);
		struct op_frame call;

		/* 32-bit code calls the next instruction to learn its address, and never returns. */
		if (!from || to == from + DIRECT_CALL_SIZE)
			continue;
		op_profile_resolve(profile, record->thread->process, from, false, &call);
		if (i || !follows_sample(profile, record, stack->frames.at, &call, to))
			op_push(&stack->frames) = call;
	}
	return is_whole(profile->unwinding, &stack->frames.at[stack->frames.count - 1],
			words->count / WORDS_IN_ENTRY);
}
