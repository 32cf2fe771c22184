/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The unwinder's entry point. It takes a thread's registers, a copy of its stack and
 * the code that it has mapped, and gives its frames, the innermost first:
 *
 *	op_walk_start(&walk, &space, &state, max_frames);
 *	while (op_walk_next(&walk))
 *		... use walk.pc ...
 *	... walk.end says whether the stack is whole ...
 *
 * It needs only libc, trusts none of its input, and never exits: without memory, the
 * stack is cut. Documentation/callgraphs.rst describes the method.
 */
#ifndef OPROFILE_COMMON_UNWIND_STACK_WALK_H
#define OPROFILE_COMMON_UNWIND_STACK_WALK_H

#include "tools/common/unwind/object_code.h"

enum op_walk_end {
	OP_WALK_UNFINISHED,
	OP_WALK_WHOLE,		/* it reached the outermost frame */
	OP_WALK_FALSE_CALLER,	/* the next frame was found, but is not to be trusted */
	OP_WALK_COPY_ENDED,	/* the stack goes on beyond the copy */
	OP_WALK_CUT,		/* for any other reason */
};

struct op_walk {
	/* The current frame; after OP_WALK_FALSE_CALLER, the one that was rejected. */
	uint64_t pc;
	bool is_return_address;		/* a call precedes the pc, which keeps its mode bit */
	bool interrupted;
	struct op_location location;	/* of the pc, less OP_INTO_CALL unless interrupted */
	uint64_t place;			/* the pc in location.code, if there is one */
	const struct op_step *step;	/* how the frame will be left */
	struct op_frame_state state;

	enum op_walk_end end;

	/* Private. */
	const struct op_address_space *space;
	size_t frames_left;
	struct op_step uncached_step;
};

/*
 * In @state, fill the machine, the stack, and the registers with their `known` bits.
 * The pc includes the mode bit, and the copy starts at the stack pointer.
 */
void op_walk_start(struct op_walk *walk, const struct op_address_space *space,
		   const struct op_frame_state *state, size_t max_frames);
/* Moves to the first or the next frame. Returns false if there is none. */
bool op_walk_next(struct op_walk *walk);
/* Ends the walk, and finds the location and the step of any @pc, without a stack. */
void op_walk_look_at(struct op_walk *walk, uint64_t pc, bool interrupted);

#endif /* OPROFILE_COMMON_UNWIND_STACK_WALK_H */
