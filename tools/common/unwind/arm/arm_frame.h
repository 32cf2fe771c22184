/* SPDX-License-Identifier: GPL-2.0 */
/* Tracks a function's frame from its prologue on, through the instructions that change it. */
#ifndef OPROFILE_COMMON_UNWIND_ARM_FRAME_H
#define OPROFILE_COMMON_UNWIND_ARM_FRAME_H

#include "tools/common/unwind/arm/arm_instruction.h"

/* The frame at one instruction. */
struct op_arm_frame {
	int32_t depth;		/* the caller's sp is the register `base` plus this */
	uint16_t saved;		/* a bit for each of the caller's registers that is on the stack */
	uint16_t base;		/* sp, or a frame pointer */
};

/* What holds throughout a function. */
struct op_arm_layout {
	int32_t slots[OP_ARM_REGISTERS];	/* how far below the caller's sp each is saved */
	unsigned int fp;			/* the frame pointer to follow, or 0 */
};

struct op_arm_tracker {
	struct op_arm_layout *layout;
	struct op_arm_frame frame;
	/* While a frame pointer is the base, the depth of sp is known only until it branches. */
	int32_t sp_depth;
	bool knows_sp;
	bool in_prologue;
};

enum op_arm_change {
	OP_ARM_TRACKED,
	OP_ARM_LOST_SP,		/* sp has a value that only a frame pointer can tell */
	OP_ARM_WRONG_POP,	/* the return address is not where the prologue put it */
	OP_ARM_IMPOSSIBLE,	/* this cannot be an instruction of the same function */
};

static inline bool op_arm_frame_is_gone(struct op_arm_frame frame)
{
	return frame.base == OP_ARM_SP && !frame.depth && !frame.saved;
}

static inline bool op_arm_frame_has_link(struct op_arm_frame frame)
{
	return frame.saved >> OP_ARM_LR & 1;
}

/* Runs one instruction. A pop of the pc counts as one of the link register. */
enum op_arm_change op_arm_track(struct op_arm_tracker *tracker,
				const struct op_arm_instruction *instruction);
void op_arm_frame_rule(const struct op_arm_layout *layout, struct op_arm_frame frame,
		       struct op_rule *rule);

#endif /* OPROFILE_COMMON_UNWIND_ARM_FRAME_H */
