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

	/* The current frame. The architecture fills in the first. */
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

/*
 * Every pass of the loop ends the walk or stores an address, so the chain's room bounds its
 * time. @has_link says that a leaf can return without moving the stack pointer.
 */
static __always_inline enum op_rule_result op_walk_by_rules(struct op_rule_walk *walk,
							    op_word_reader *read, size_t word_size,
							    bool has_link)
{
	unsigned long *registers = walk->registers, place = walk->place, returns = 0;
	struct op_stack_range stack = { registers[OP_RULE_SP], walk->stack_size - word_size + 1 };
	unsigned long lowest_sp = stack.start + !has_link;
	enum op_rule_result result = OP_RULES_FAILED;
	u32 pid = walk->pid, epoch = walk->epoch, last_kind = OP_RULE_STEP;
	u64 *next = walk->next;

	if (walk->stack_size < word_size)
		return result;
	for (;;) {
		const struct op_rule_step *step = op_rule_find(walk->cache, pid, epoch, place,
							       returns);
		unsigned long sp = registers[OP_RULE_SP], fp = registers[OP_RULE_FP];
		unsigned long second_fp = registers[OP_RULE_SECOND_FP];

		if (unlikely(!step)) {
			result = OP_RULES_MISSING;
			break;
		}
		if (unlikely(step->kind | last_kind)) {
			if (step->kind == OP_RULE_OUTERMOST)
				result = OP_RULES_WHOLE;
			if (step->kind != OP_RULE_LAST_STEP || last_kind)
				break;
			last_kind = OP_RULE_LAST_STEP;
		}
		if (!op_evaluate_formula(step->sp, registers, stack, read, &sp) || sp < lowest_sp)
			break;
		registers[OP_RULE_CALLER_SP] = sp;
		if (!op_evaluate_formula(step->pc, registers, stack, read, &place) ||
		    !op_evaluate_formula(step->fp, registers, stack, read, &fp) ||
		    !op_evaluate_formula(step->second_fp, registers, stack, read, &second_fp) ||
		    place < OP_LOWEST_CODE)
			break;
		if (unlikely(next == walk->limit)) {
			result = OP_RULES_TOO_DEEP;
			break;
		}
		*next++ = place;
		registers[OP_RULE_SP] = sp;
		registers[OP_RULE_FP] = fp;
		registers[OP_RULE_SECOND_FP] = second_fp;
		registers[OP_RULE_LINK] = 0;
		lowest_sp = sp + 1;
		returns = OP_RULE_RETURNS;
	}
	walk->next = next;
	walk->place = place;
	walk->returns = returns;
	return result;
}

#endif /* OPROFILE_RULE_WALK_H */
