/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Walks a user stack by cached rules, in the overflow interrupt. The walk is inlined into each
 * architecture's op_arch_walk_by_rules(), with that architecture's way to read user memory.
 */
#ifndef OPROFILE_RULE_WALK_H
#define OPROFILE_RULE_WALK_H

#include <linux/nospec.h>

#include "driver/rules/rule_cache.h"

/* No process has code below this address. */
#define OP_LOWEST_CODE	4096

enum op_rule_result {
	OP_RULES_WHOLE,
	OP_RULES_TOO_DEEP,	/* the chain is full */
	OP_RULES_MISSING,	/* there is no rule for `place` yet */
	OP_RULES_FAILED,	/* the rules lead nowhere, so only a copy can tell */
};

struct op_rule_walk {
	const struct op_rule_cache *cache;
	struct op_recent_step *recent;	/* this CPU's */
	u32 pid, epoch;
	unsigned long stack_size;	/* readable bytes from the first stack pointer up */
	u64 *next, *limit;		/* where the return addresses go */

	/* The architecture fills in the first frame. The walk leaves the place where it ended. */
	unsigned long sp, fp, second_fp, link, place;
	unsigned long returns;		/* OP_RULE_RETURNS in all frames but the first */
};

/*
 * Reads a word of user memory, whose address has been checked. A fault gives 0, which is
 * neither code nor stack, so the walk fails as soon as it relies on that word.
 */
typedef unsigned long op_word_reader(unsigned long address);

/* The addresses at which a word can be read: `count` of them, from `start` up. */
struct op_stack_range {
	unsigned long start, count;
};

static __always_inline bool op_evaluate_formula(s32 formula, const unsigned long *registers,
						struct op_stack_range stack, op_word_reader *read,
						unsigned long *result)
{
	unsigned long offset;

	if (!formula)
		return true;
	*result = registers[formula & OP_FORMULA_BASE_MASK] + (formula >> OP_FORMULA_OFFSET_SHIFT);
	if (!(formula & OP_FORMULA_LOAD))
		return true;
	offset = *result - stack.start;
	/* An unaligned load could trap on ARM, and no compiler saves a register so. */
	if (offset >= stack.count || *result & 3)
		return false;
	*result = read(stack.start + array_index_nospec(offset, stack.count));
	return true;
}

/*
 * Few steps need a frame pointer, so a plain step only notes where the caller's are saved.
 * If `fp_at` is 0, the value is in struct op_rule_walk; likewise for the second.
 */
struct op_rule_frame {
	unsigned long sp, place, fp_at, second_fp_at;
};

/* A slot may lie across the top of the stack, where there is always more user memory. */
static __always_inline bool op_take_plain_step(const struct op_plain_step *step,
					       struct op_rule_frame *frame,
					       struct op_stack_range stack, op_word_reader *read,
					       size_t word_size)
{
	unsigned long offset = frame->sp + step->size - stack.start, end = stack.count + word_size;

	if (unlikely(offset >= end))
		return false;
	frame->sp = stack.start + array_index_nospec(offset, end);
	if (step->fp)
		frame->fp_at = frame->sp - step->fp;
	if (step->second_fp)
		frame->second_fp_at = frame->sp - step->second_fp;
	frame->place = read(frame->sp - step->pc);
	return true;
}

static __always_inline bool op_take_step(const struct op_rule_step *step, struct op_rule_walk *walk,
					 struct op_rule_frame *frame, struct op_stack_range stack,
					 op_word_reader *read, bool may_keep_sp)
{
	unsigned long registers[OP_RULE_REGISTERS];

	if (frame->fp_at)
		walk->fp = read(frame->fp_at);
	if (frame->second_fp_at)
		walk->second_fp = read(frame->second_fp_at);
	frame->fp_at = 0;
	frame->second_fp_at = 0;
	registers[OP_RULE_ZERO] = 0;
	registers[OP_RULE_SP] = frame->sp;
	registers[OP_RULE_FP] = walk->fp;
	registers[OP_RULE_SECOND_FP] = walk->second_fp;
	registers[OP_RULE_LINK] = walk->link;
	/* A wrong formula can name any of these, and must not reveal the kernel's stack. */
	registers[OP_RULE_CALLER_SP] = 0;
	registers[OP_RULE_CALLER_SP + 1] = 0;
	registers[OP_RULE_CALLER_SP + 2] = 0;
	BUILD_BUG_ON(OP_RULE_CALLER_SP + 3 != OP_RULE_REGISTERS);

	if (!op_evaluate_formula(step->sp, registers, stack, read, &frame->sp) ||
	    frame->sp < registers[OP_RULE_SP] + !may_keep_sp || frame->sp & 3)
		return false;
	registers[OP_RULE_CALLER_SP] = frame->sp;
	return op_evaluate_formula(step->pc, registers, stack, read, &frame->place) &&
	       op_evaluate_formula(step->fp, registers, stack, read, &walk->fp) &&
	       op_evaluate_formula(step->second_fp, registers, stack, read, &walk->second_fp);
}

static __always_inline struct op_recent_step *op_recent_slot(struct op_recent_step *recent,
							     unsigned long place)
{
	return &recent[(place ^ place >> 7) / 2 % OP_RECENT_STEPS];
}

/*
 * Unwinds from @frame, whose place is a return address, while this CPU's recent steps cover it
 * and the chain has room. Returns false if a step fails.
 */
static __always_inline bool op_take_recent_steps(struct op_rule_walk *walk, struct op_rule_frame *frame,
						 struct op_stack_range stack, op_word_reader *read,
						 size_t word_size)
{
	struct op_recent_step *recent = walk->recent;
	u32 pid = walk->pid, epoch = walk->epoch;
	u64 *next = walk->next;

	for (; likely(next != walk->limit); *next++ = frame->place) {
		const struct op_recent_step *step = op_recent_slot(recent, frame->place);

		if (step->place != frame->place || step->epoch != epoch || step->pid != pid)
			break;
		if (unlikely(!op_take_plain_step(&step->plain, frame, stack, read, word_size)))
			return false;
	}
	walk->next = next;
	return true;
}

/*
 * Every pass of the loop ends the walk or stores an address, so the chain's room bounds its
 * time. @has_link says that a leaf can return without moving the stack pointer.
 */
static __always_inline enum op_rule_result op_walk_by_rules(struct op_rule_walk *walk,
							    op_word_reader *read, size_t word_size,
							    bool has_link)
{
	struct op_rule_frame frame = { walk->sp, walk->place };
	struct op_stack_range stack = { frame.sp, walk->stack_size - word_size + 1 };
	enum op_rule_result result = OP_RULES_FAILED;
	u64 *last = NULL;

	/* While the cache is emptied, a plain step may be torn. It must still read user memory. */
	if (walk->stack_size < word_size || frame.sp <= U16_MAX || frame.sp & 3)
		return result;
	walk->returns = 0;
	do {
		const struct op_rule_entry *entry = op_rule_find(walk->cache, walk->pid, walk->epoch,
								 frame.place, walk->returns);

		if (unlikely(!entry)) {
			if (frame.place >= OP_LOWEST_CODE)
				result = OP_RULES_MISSING;
			break;
		}
		if (likely(entry->plain.size)) {
			struct op_recent_step *recent = op_recent_slot(walk->recent, frame.place);

			if (walk->returns)
				*recent = (struct op_recent_step){
					frame.place, walk->pid, walk->epoch, entry->plain,
				};
			if (!op_take_plain_step(&entry->plain, &frame, stack, read, word_size))
				break;
		} else if (entry->step.kind <= OP_RULE_LAST_STEP) {
			if (entry->step.kind == OP_RULE_LAST_STEP && !last)
				last = walk->next + 1;
			if (!op_take_step(&entry->step, walk, &frame, stack, read, has_link && !walk->returns))
				break;
		} else {
			if (entry->step.kind != OP_RULE_COPY && (!last || walk->next == last))
				result = OP_RULES_WHOLE;
			walk->next -= entry->step.kind == OP_RULE_END_MARK && walk->returns;
			break;
		}
		if (unlikely(walk->next == walk->limit)) {
			if (!last && frame.place >= OP_LOWEST_CODE)
				result = OP_RULES_TOO_DEEP;
			break;
		}
		*walk->next++ = frame.place;
		walk->returns = OP_RULE_RETURNS;
	} while (op_take_recent_steps(walk, &frame, stack, read, word_size));
	walk->place = frame.place;
	return result;
}

#endif /* OPROFILE_RULE_WALK_H */
