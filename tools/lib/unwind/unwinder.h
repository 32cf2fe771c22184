/* SPDX-License-Identifier: GPL-2.0 */
/* What the two methods share: all that has been learnt about each image. */
#ifndef OPROFILE_LIB_UNWIND_UNWINDER_H
#define OPROFILE_LIB_UNWIND_UNWINDER_H

#include <sys/mman.h>

#include "tools/lib/profile/profile.h"
#include "tools/lib/unwind/code.h"

struct op_unwind_image {
	struct op_code code;
	struct op_hash steps;		/* of copied.c, by op_site_key() */
	struct op_hash sites;		/* of walked.c, by the same */
	struct op_hash places;		/* of hidden_caller.c, by the name of a stub */

	/* Stacks that passed through it, and those of them that missed its tables. */
	uint64_t stacks, uncovered;
	uint64_t last_stack, last_uncovered;
};

struct op_unwinder {
	OP_VEC(struct op_unwind_image *) images;	/* by their index; NULL until needed */
	struct op_profile *profile;
	struct op_hash verdicts;			/* of hidden_caller.c */
	uint64_t stacks;
	uint64_t too_large, frameless;			/* stacks cut for these reasons */
};

/* NULL if the frame's code is not at hand. */
struct op_unwind_image *op_unwinder_image(struct op_unwinder *unwinder,
					  const struct op_frame *frame);

/* A map whose protection was not recorded is of code. */
static inline bool op_is_in_code(const struct op_frame *frame)
{
	return frame->map && (!frame->map->prot || frame->map->prot & PROT_EXEC);
}

/* Where a caller's frame resumes, in its image. */
static inline uint64_t op_return_place(const struct op_frame *caller)
{
	return caller->vaddr + 2;
}

/* An address means different things when returned to and when interrupted. */
static inline uint64_t op_site_key(uint64_t place, bool interrupted)
{
	return place << 1 | interrupted;
}

/* Each method returns whether the stack is whole. */

/* Adds the user's frames, from the sample's registers and its copy of the stack. */
bool op_unwind_copied(struct op_unwinder *unwinder, const struct op_record *record,
		      const struct op_machine *machine, struct op_stack *stack);
/* Drops the user's frames, which start at @first, from where the code belies them. */
bool op_check_walked(struct op_unwinder *unwinder, const struct op_record *record,
		     struct op_stack *stack, size_t first);
/* Releases a value of `steps`. */
void op_step_free(void *step);

/*
 * A function without a frame hides its caller from a walk. Tells whether only
 * one is hidden between @leaf and @call, which is in @image.
 */
bool op_hides_one_caller(struct op_unwinder *unwinder, const struct op_frame *leaf,
			 struct op_unwind_image *image, const struct op_transfer *call);

/* Unwinds the kernel's signal frame at the stack pointer. The new pc is a place. */
bool op_leave_signal_frame(struct op_state *state);
/* Whether the kernel has a signal handler return to this map, when it has no file. */
bool op_is_signal_page(const struct op_frame *frame, const struct op_machine *machine);
/* The rule for an interrupted frame in other code of the kernel's that has no file. */
bool op_kernel_code_rule(struct op_unwinder *unwinder, const struct op_process *process,
			 const struct op_frame *frame, struct op_state *state,
			 struct op_rule *rule);
/* Sets a rule by which nothing changes but for a return, with @pushed bytes above it. */
void op_rule_return(struct op_rule *rule, const struct op_machine *machine, int pushed);

#endif /* OPROFILE_LIB_UNWIND_UNWINDER_H */
