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
	u32 pid, epoch;
	unsigned long stack_size;	/* readable bytes from the first stack pointer up */
	u64 *next, *limit;		/* where the return addresses go */

	/* The architecture fills in the first frame. The walk leaves the place where it ended. */
	unsigned long registers[OP_RULE_REGISTERS];
	unsigned long place;
	unsigned long returns;		/* OP_RULE_RETURNS in all frames but the first */
};

/* Reads a word of user memory, whose address has been checked. Returns false on a fault. */
typedef bool op_word_reader(unsigned long address, unsigned long *word);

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
	return offset < stack.count && !(*result & 3) &&
	       read(stack.start + array_index_nospec(offset, stack.count), result);
}

/* The registers that change from frame to frame. */
struct op_rule_frame {
	unsigned long sp, fp, second_fp, place;
};

/* A slot may lie across the top of the stack, where there is always more user memory. */
static __always_inline bool op_take_plain_step(const struct op_plain_step *step, unsigned long size,
					       struct op_rule_frame *frame,
					       struct op_stack_range stack, op_word_reader *read,
					       size_t word_size)
{
	unsigned long offset = frame->sp + size - stack.start, end = stack.count + word_size;
	unsigned long fp = READ_ONCE(step->fp), second_fp = READ_ONCE(step->second_fp);

	if (unlikely(offset >= end))
		return false;
	frame->sp = stack.start + array_index_nospec(offset, end);
	return read(frame->sp - READ_ONCE(step->pc), &frame->place) &&
	       (!fp || read(frame->sp - fp, &frame->fp)) &&
	       (!second_fp || read(frame->sp - second_fp, &frame->second_fp));
}

static __always_inline bool op_take_step(const struct op_rule_step *step, unsigned long *registers,
					 struct op_rule_frame *frame, struct op_stack_range stack,
					 op_word_reader *read, bool may_keep_sp)
{
	registers[OP_RULE_SP] = frame->sp;
	registers[OP_RULE_FP] = frame->fp;
	registers[OP_RULE_SECOND_FP] = frame->second_fp;
	if (!op_evaluate_formula(step->sp, registers, stack, read, &frame->sp) ||
	    frame->sp < registers[OP_RULE_SP] + !may_keep_sp || frame->sp & 3)
		return false;
	registers[OP_RULE_CALLER_SP] = frame->sp;
	return op_evaluate_formula(step->pc, registers, stack, read, &frame->place) &&
	       op_evaluate_formula(step->fp, registers, stack, read, &frame->fp) &&
	       op_evaluate_formula(step->second_fp, registers, stack, read, &frame->second_fp);
}

/*
 * Every pass of the loop ends the walk or stores an address, so the chain's room bounds its
 * time. @has_link says that a leaf can return without moving the stack pointer.
 */
static __always_inline enum op_rule_result op_walk_by_rules(struct op_rule_walk *walk,
							    op_word_reader *read, size_t word_size,
							    bool has_link)
{
	unsigned long *registers = walk->registers, returns = 0;
	struct op_rule_frame frame = {
		registers[OP_RULE_SP], registers[OP_RULE_FP], registers[OP_RULE_SECOND_FP], walk->place,
	};
	struct op_stack_range stack = { frame.sp, walk->stack_size - word_size + 1 };
	enum op_rule_result result = OP_RULES_FAILED;
	u32 pid = walk->pid, epoch = walk->epoch;
	u64 *next = walk->next, *limit = walk->limit, *last = NULL;

	/* While the cache is emptied, a plain step may be torn. It must still read user memory. */
	if (walk->stack_size < word_size || frame.sp <= U16_MAX || frame.sp & 3)
		return result;
	for (;;) {
		const struct op_rule_entry *entry = op_rule_find(walk->cache, pid, epoch, frame.place,
								 returns);
		unsigned long size;

		if (unlikely(!entry)) {
			if (frame.place >= OP_LOWEST_CODE)
				result = OP_RULES_MISSING;
			break;
		}
		size = READ_ONCE(entry->plain.size);
		if (likely(size)) {
			if (!op_take_plain_step(&entry->plain, size, &frame, stack, read, word_size))
				break;
		} else if (entry->step.kind <= OP_RULE_LAST_STEP) {
			if (entry->step.kind == OP_RULE_LAST_STEP && !last)
				last = next + 1;
			if (!op_take_step(&entry->step, registers, &frame, stack, read, has_link && !returns))
				break;
		} else {
			if (entry->step.kind != OP_RULE_COPY && (!last || next == last))
				result = OP_RULES_WHOLE;
			next -= entry->step.kind == OP_RULE_END_MARK && returns;
			break;
		}
		if (unlikely(next == limit)) {
			if (!last && frame.place >= OP_LOWEST_CODE)
				result = OP_RULES_TOO_DEEP;
			break;
		}
		*next++ = frame.place;
		returns = OP_RULE_RETURNS;
	}
	walk->next = next;
	walk->place = frame.place;
	walk->returns = returns;
	return result;
}

#endif /* OPROFILE_RULE_WALK_H */
