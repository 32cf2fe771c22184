/* SPDX-License-Identifier: GPL-2.0 */
/* Follows the frame pointers of a 32-bit ARM task, under a kernel of either width. */
#ifndef OPROFILE_ARM_USER_FRAMES_H
#define OPROFILE_ARM_USER_FRAMES_H

#include <linux/nospec.h>

#include "driver/kernel/arm_uaccess.h"
#include "driver/sample/callchain.h"

/* The most bytes of arguments that a variadic function pushes before its frame. */
#define ARGUMENTS_SIZE		16

struct op_arm_frame_registers {
	unsigned long sp, fp, r7, link;
	bool thumb;
};

/*
 * Compilers lay out an ARM frame in four ways. Addresses rise to the right, and the
 * word that the frame pointer points at is in brackets:
 *
 *	GCC			fp [lr]
 *	GCC, in a leaf		   [fp]
 *	APCS		  fp sp lr [pc]
 *	Clang			   [fp] lr
 *
 * The walk must tell the layout from the words. A saved frame pointer points further
 * up the stack, and a return address does not. If that is not enough, alignment decides:
 * the stack is 8-byte aligned at a call, and only Clang's frame pointer then is too.
 */
struct user_walk {
	unsigned long frame, sp, top;
	unsigned long caller;
	bool gcc;		/* the previous frame had GCC's layout */
};

/* Clamps @address to the stack, so that not even a speculative read can go outside it. */
static __always_inline unsigned long confine(const struct user_walk *walk, unsigned long address)
{
	return walk->sp + array_index_nospec(address - walk->sp, walk->top - walk->sp);
}

static __always_inline bool points_up(const struct user_walk *walk, unsigned long word)
{
	return word > walk->frame && word < walk->top;
}

/*
 * Whether @address is a frame in GCC's layout. A GCC leaf and a variadic Clang function
 * have frames that look alike, so the caller's frame decides.
 */
static __always_inline bool is_gcc_frame(const struct user_walk *walk, unsigned long address)
{
	unsigned long frame = confine(walk, address), word;

	if (!IS_ALIGNED(frame, 4) || !op_read_user_u32(frame, &word) || points_up(walk, word))
		return false;
	return frame & 4 || (op_read_user_u32(frame - 4, &word) && points_up(walk, word));
}

/*
 * Moves @walk to the caller's frame. Only the first frame can be a leaf's, so @link is
 * the link register there, and 0 for all others.
 */
static __always_inline bool step_up(struct user_walk *walk, unsigned long link, bool thumb)
{
	unsigned long frame = confine(walk, walk->frame), at, below, sp;

	if (!op_read_user_u32(frame, &at))
		return false;
	if (!thumb && link && frame & 4 && points_up(walk, at) && is_gcc_frame(walk, at)) {
		walk->caller = link;
		walk->frame = at;
		return true;
	}
	if (thumb || points_up(walk, at) || !(frame & 4 || walk->gcc)) {
		walk->gcc = false;
		walk->frame = at;
		return op_read_user_u32(frame + 4, &walk->caller);
	}
	walk->gcc = true;
	if (!op_read_user_u32(frame - 4, &below))
		return false;
	if (!points_up(walk, below) && op_read_user_u32(frame - 8, &sp) &&
	    sp - (frame + 4) <= ARGUMENTS_SIZE && below >= PAGE_SIZE) {
		walk->caller = below;
		return op_read_user_u32(frame - 12, &walk->frame);
	}
	walk->caller = at;
	walk->frame = below;
	return true;
}

/*
 * Follows frames in GCC's and APCS's layouts, above one that was in either. It needs fewer tests
 * than step_up(), and leaves any other frame to that. Returns the last frame that it passed.
 */
static __always_inline unsigned long follow_gcc_frames(struct user_walk *walk, struct op_chain *chain,
						       unsigned long passed)
{
	while (walk->frame > passed && walk->frame < walk->top && (walk->frame & 7) == 4) {
		unsigned long frame = confine(walk, walk->frame), below, caller, next, sp;

		if (!op_read_user_u32(frame - 4, &below))
			break;
		if (points_up(walk, below)) {
			if (!op_read_user_u32(frame, &caller) || points_up(walk, caller))
				break;
			next = below;
		} else {
			if (!op_read_user_u32(frame - 8, &sp) || sp != frame + 4 ||
			    !op_read_user_u32(frame - 12, &next))
				break;
			caller = below;
		}
		if (caller < PAGE_SIZE || !op_chain_add(chain, caller))
			break;
		passed = frame;
		walk->frame = next;
	}
	return passed;
}

/* Does the work of op_arch_walk_user(), between op_user_reads_begin() and _end(). */
static __always_inline unsigned long op_arm_walk_frames(struct op_chain *chain,
							struct op_arm_frame_registers regs,
							unsigned long stack_size)
{
	unsigned long sp = regs.sp, floor = sp, link = regs.link, last = OP_WALK_CUT;
	/*
	 * The frame pointer is r7 in Thumb code and fp in ARM code. The sampled leaf or
	 * stub may use another instruction set than its callers, so also check which
	 * register points into the stack.
	 */
	bool thumb = regs.r7 - sp < stack_size && (regs.thumb || regs.fp - sp >= stack_size);
	/* A frame reaches one word above its pointer, and three below. */
	struct user_walk walk = {
		.frame = thumb ? regs.r7 : regs.fp, .sp = sp, .top = sp + stack_size - 4,
	};
	struct op_chain local = *chain;

	while (walk.frame >= floor && walk.frame < walk.top && IS_ALIGNED(walk.frame, 4)) {
		unsigned long frame = walk.frame;

		if (!step_up(&walk, link, thumb) || walk.caller < PAGE_SIZE)
			break;
		if (!op_chain_add(&local, walk.caller)) {
			last = OP_WALK_CUT;
			break;
		}
		if (walk.gcc)
			frame = follow_gcc_frames(&walk, &local, frame);
		last = walk.frame ? frame - sp : OP_WALK_ENDED;
		floor = frame + 4;
		link = 0;
	}
	chain->next = local.next;
	return last;
}

#endif /* OPROFILE_ARM_USER_FRAMES_H */
