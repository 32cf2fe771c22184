// SPDX-License-Identifier: GPL-2.0
/* The effect of pushes, pops and arithmetic on a frame. */
#include "tools/common/unwind/arm/arm_frame.h"

/* The registers that a caller needs back: r4 to r11, and the link register. */
#define PRESERVED	(0x0ff0 | 1 << OP_ARM_LR)
#define MAX_DEPTH	(1 << 26)

static bool is_saved(const struct op_arm_tracker *tracker, unsigned int number)
{
	return tracker->frame.saved >> number & 1;
}

static bool is_depth(uint32_t depth)
{
	return depth <= MAX_DEPTH;
}

static enum op_arm_change move_sp(struct op_arm_tracker *tracker, uint32_t rise)
{
	if (!tracker->knows_sp)
		return OP_ARM_TRACKED;
	if (!is_depth(tracker->sp_depth - rise))
		return OP_ARM_IMPOSSIBLE;
	tracker->sp_depth = (int32_t)(tracker->sp_depth - rise);
	if (!is_saved(tracker, tracker->frame.base)) {
		tracker->frame.base = OP_ARM_SP;
		tracker->frame.depth = tracker->sp_depth;
	}
	return OP_ARM_TRACKED;
}

/* How far below the caller's sp the instruction's register at @position goes or comes from. */
static int32_t slot_of(const struct op_arm_tracker *tracker,
		       const struct op_arm_instruction *instruction, unsigned int position)
{
	return (int32_t)(tracker->sp_depth - instruction->offset - 4 * position);
}

static enum op_arm_change push(struct op_arm_tracker *tracker,
			       const struct op_arm_instruction *instruction)
{
	int32_t *slots = tracker->layout->slots;

	for (unsigned int i = 0; i < instruction->count; i++) {
		unsigned int number = instruction->list[i];
		int32_t slot = slot_of(tracker, instruction, i);

		/* A second push of the link register is the next function's prologue. */
		if (number == OP_ARM_LR && is_saved(tracker, number))
			return OP_ARM_IMPOSSIBLE;
		if (!(PRESERVED >> number & 1) || is_saved(tracker, number))
			continue;
		if (!tracker->knows_sp || (slots[number] && slots[number] != slot))
			return OP_ARM_IMPOSSIBLE;
		slots[number] = slot;
		tracker->frame.saved |= 1 << number;
	}
	return move_sp(tracker, instruction->step);
}

static unsigned int restored_by(const struct op_arm_instruction *instruction, unsigned int position)
{
	return instruction->list[position] == OP_ARM_PC ? OP_ARM_LR : instruction->list[position];
}

static enum op_arm_change pop(struct op_arm_tracker *tracker,
			      const struct op_arm_instruction *instruction)
{
	const int32_t *slots = tracker->layout->slots;
	unsigned int last = instruction->count - 1;

	/* An epilogue has put sp back at the saved registers, so they tell its depth. */
	if (!tracker->knows_sp && is_saved(tracker, restored_by(instruction, last))) {
		tracker->sp_depth = (int32_t)(slots[restored_by(instruction, last)] +
					      instruction->offset + 4 * last);
		tracker->knows_sp = true;
	}
	for (unsigned int i = 0; tracker->knows_sp && i <= last; i++) {
		unsigned int number = restored_by(instruction, i);

		if (is_saved(tracker, number) && slots[number] == slot_of(tracker, instruction, i))
			tracker->frame.saved &= ~(1 << number);
		else if (number == OP_ARM_LR)
			return OP_ARM_WRONG_POP;
	}
	return move_sp(tracker, instruction->step);
}

static enum op_arm_change assign(struct op_arm_tracker *tracker,
				 const struct op_arm_instruction *instruction)
{
	struct op_arm_frame *frame = &tracker->frame;
	unsigned int rd = instruction->rd, fp = tracker->layout->fp;
	unsigned int rn = instruction->kind == OP_ARM_ADD ? instruction->rn : OP_ARM_PC;

	if (rd == OP_ARM_SP && rn == OP_ARM_SP)
		return move_sp(tracker, instruction->offset);
	if (rd == OP_ARM_SP) {
		tracker->knows_sp = false;
		return frame->base == OP_ARM_SP ? OP_ARM_LOST_SP : OP_ARM_TRACKED;
	}
	if (rd == frame->base) {
		/* GCC's Thumb epilogues move the frame pointer up, and then copy it to sp. */
		if (rn != rd || !is_depth(frame->depth - instruction->offset))
			return OP_ARM_IMPOSSIBLE;
		frame->depth = (int32_t)(frame->depth - instruction->offset);
	} else if (fp && rd == fp && rn == OP_ARM_SP && tracker->in_prologue && is_saved(tracker, fp)) {
		frame->base = fp;
		frame->depth = (int32_t)(tracker->sp_depth - instruction->offset);
	}
	return OP_ARM_TRACKED;
}

enum op_arm_change op_arm_track(struct op_arm_tracker *tracker,
				const struct op_arm_instruction *instruction)
{
	if (instruction->kind == OP_ARM_ADD || instruction->kind == OP_ARM_CLOBBER)
		return assign(tracker, instruction);
	if (instruction->rn != OP_ARM_SP || !instruction->step || !instruction->count)
		return OP_ARM_TRACKED;
	return instruction->kind == OP_ARM_STORE ? push(tracker, instruction) :
						   pop(tracker, instruction);
}

void op_arm_frame_rule(const struct op_arm_layout *layout, struct op_arm_frame frame,
		       struct op_rule *rule)
{
	op_rule_init(rule, &op_arm);
	for (unsigned int left = frame.saved; left; left &= left - 1) {
		unsigned int number = __builtin_ctz(left);

		rule->values[number] = op_load(frame.base, frame.depth - layout->slots[number]);
	}
	rule->values[OP_ARM_SP] = op_sum(frame.base, frame.depth);
	rule->values[OP_ARM_PC] = rule->values[OP_ARM_LR];
}
