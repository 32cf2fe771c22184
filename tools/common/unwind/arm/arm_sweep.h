/* SPDX-License-Identifier: GPL-2.0 */
/* The state of a survey in progress, for arm_survey.c, which explains it, and thumb_skim.c. */
#ifndef OPROFILE_COMMON_UNWIND_ARM_SWEEP_H
#define OPROFILE_COMMON_UNWIND_ARM_SWEEP_H

#include "tools/common/unwind/arm/arm_marks.h"

#define MAX_TARGETS	64
/* A run is ended early when it has this few targets left, which suffice for an IT block. */
#define SPARE_TARGETS	24

struct sweep {
	struct op_arm_survey *survey;
	const uint8_t *bytes;
	uint32_t start;			/* the place of halfword 0 */
	size_t limit;			/* no halfword from here on belongs to the function */
	size_t restart;			/* the lowest pending halfword that the sweep has passed */
	size_t pending;			/* at least as many as there are pending marks */
	size_t open_guess;		/* where it starts, or 0 */
	bool open_guess_jumps;		/* it has a computed jump, which may be a tail call */
	uint8_t call_frame, goto_frame;	/* at the last call and computed goto, or 0 */
	bool has_doubt;			/* the prologue may be false */
	bool may_tail_call;		/* with its frame in place, it jumps to where we cannot follow */
	bool lost_sp;
	bool skims;			/* it is Thumb code, and no frame pointer is followed */
};

struct run {
	size_t first, at;		/* `at` is past the current instruction */
	struct op_arm_tracker tracker;
	uint8_t mark;			/* of the tracker's frame */
	unsigned int conditionals;	/* instructions left in a Thumb IT block */
	bool in_conditional_epilogue;
	bool is_guess;
	size_t table;			/* the last address that it took from the pc */
	/* The marks that it gives to other halfwords, unless it is undone. */
	struct {
		uint16_t at;
		uint8_t mark;
	} targets[MAX_TARGETS];
	unsigned int target_count;
};

/* Whether a halfword with the mark @old starts an instruction that can have the frame @mark. */
static inline bool agrees(uint8_t old, uint8_t mark)
{
	return (old & ~(OP_ARM_MARK_PENDING | OP_ARM_MARK_CALL)) == mark || old == OP_ARM_UNSURE;
}

static inline void add_target(struct run *run, size_t at, uint8_t mark)
{
	if (run->target_count == MAX_TARGETS)
		return;
	run->targets[run->target_count].at = at;
	run->targets[run->target_count++].mark = mark;
}

static inline void set_mark(struct sweep *sweep, size_t at, uint8_t mark)
{
	struct op_arm_survey *survey = sweep->survey;

	if (survey->marks[at])
		return;
	survey->marks[at] = mark;
	if (at >= survey->end)
		survey->end = at + 1;
	if (!(mark & OP_ARM_MARK_PENDING))
		return;
	sweep->pending++;
	if (at < sweep->restart)
		sweep->restart = at;
}

static inline void confirm_guess(struct sweep *sweep)
{
	sweep->open_guess = 0;
	sweep->open_guess_jumps = false;
}

/* Begins a run at run->at. */
static inline void begin_run(struct sweep *sweep, struct run *run, bool is_guess)
{
	run->first = run->at;
	run->is_guess = is_guess;
	run->table = 0;
	if (run->at == sweep->survey->end && !sweep->open_guess) {
		sweep->open_guess = run->at;
		sweep->open_guess_jumps = false;
	}
}

/* Keeps a run that has ended without a contradiction. */
static inline void keep_run(struct sweep *sweep, struct run *run)
{
	if (run->at > sweep->survey->end)
		sweep->survey->end = run->at;
	for (unsigned int i = 0; i < run->target_count; i++)
		set_mark(sweep, run->targets[i].at, run->targets[i].mark);
	run->target_count = 0;
}

enum skim_end {
	SKIM_UNUSUAL,	/* the instruction at run->at needs the full decoder, or cannot be marked */
	SKIM_CALL,	/* a call ends at run->at */
	SKIM_JUMP,	/* so does a jump to the place *@target */
};

/*
 * Marks the usual Thumb instructions from run->at on. At a call that has the frame of the
 * function's earlier calls, it keeps the run itself and goes on with the next one.
 */
enum skim_end op_thumb_skim(struct sweep *sweep, struct run *run, uint32_t *target);

#endif /* OPROFILE_COMMON_UNWIND_ARM_SWEEP_H */
