/* SPDX-License-Identifier: GPL-2.0 */
/* The result of a survey: the frames of a function, and a mark for each of its halfwords. */
#ifndef OPROFILE_COMMON_UNWIND_ARM_MARKS_H
#define OPROFILE_COMMON_UNWIND_ARM_MARKS_H

#include "tools/common/unwind/arm/arm_frame.h"

/* The longest function that is surveyed, in halfwords. */
#define OP_ARM_SURVEY_LIMIT	65535
/* Spare bytes after the marks, so that four can always be read at once. */
#define OP_ARM_MARK_PADDING	4

/* Each halfword of the function gets a mark: one of these values, and any of the flags. */
enum {
	OP_ARM_UNREACHED,
	/* The values in between are indexes of `frames`. */
	OP_ARM_FRAMES = 30,
	OP_ARM_UNSURE = OP_ARM_FRAMES,	/* the frame depends on a condition, or is in dispute */
	OP_ARM_DATA,
	OP_ARM_MARK_VALUE = 0x1f,

	OP_ARM_MARK_CALL = 0x20,	/* a call ends here */
	OP_ARM_MARK_TAIL = 0x40,	/* the second half of an instruction */
	OP_ARM_MARK_PENDING = 0x80,	/* a branch leads here, and has yet to be followed */
};

/* A mark times this is a word of four such marks. */
#define OP_ARM_FOUR_MARKS	0x01010101U

struct op_arm_survey {
	struct op_arm_layout layout;
	struct op_arm_frame frames[OP_ARM_FRAMES];
	unsigned int frame_count;	/* the first is not used */
	uint8_t *marks;
	size_t end;			/* no halfword from here on has a mark */
	bool returns;			/* an epilogue undoes exactly what the prologue did */
};

#endif /* OPROFILE_COMMON_UNWIND_ARM_MARKS_H */
