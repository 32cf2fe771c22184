// SPDX-License-Identifier: GPL-2.0
/*
 * Sweeps a function from its prologue upwards, and marks each instruction with its frame.
 *
 * The sweep works in "runs": straight code, up to a call or an unconditional jump. A run starts
 * at the target of a branch, or else it is a guess: a call may never return, and a computed goto
 * does not tell its targets. A run that contradicts what is known is undone.
 *
 * A function is contiguous, so a guess below something that the function refers to lies within
 * it. A guess beyond that may be in the next function. It stays "open" until a call, a right
 * return or a branch back confirms it, and a contradiction before then undoes all since.
 */
#include "tools/common/unwind/arm/arm_survey.h"

#include "tools/common/unwind/arm/arm_literal.h"
#include "tools/common/unwind/arm/arm_sweep.h"

/* Compilers' code needs two or three passes. The bound is for hostile code. */
#define MAX_PASSES	16

static __thread struct {
	size_t used;
	uint8_t marks[OP_ARM_SURVEY_LIMIT + OP_ARM_MARK_PADDING];
} scratch;

enum outcome { GO_ON, ENDED, CALLED, CONTRADICTED };

static inline uint32_t half_at(const struct sweep *sweep, size_t at)
{
	return op_half_at(sweep->bytes + 2 * at);
}

static inline uint32_t word_at(const struct sweep *sweep, size_t at)
{
	return half_at(sweep, at) | half_at(sweep, at + 1) << 16;
}

/* The halfword for a place, or one past any limit if it is in the other instruction set. */
static size_t index_of(const struct sweep *sweep, uint32_t place)
{
	uint32_t distance = place - sweep->start;

	return distance & (sweep->start & 1 ? 1 : 3) ? SIZE_MAX : distance / 2;
}

static size_t index_of_data(const struct sweep *sweep, uint32_t address)
{
	return (address - (sweep->start & ~1U)) / 2;
}

/* Returns OP_ARM_UNREACHED if the function has too many different frames. */
static uint8_t mark_for(struct op_arm_survey *survey, struct op_arm_frame frame)
{
	unsigned int mark = 1;

	while (mark < survey->frame_count && memcmp(&survey->frames[mark], &frame, sizeof(frame)) != 0)
		mark++;
	if (mark == OP_ARM_FRAMES)
		return OP_ARM_UNREACHED;
	survey->frames[mark] = frame;
	survey->frame_count += mark == survey->frame_count;
	return mark;
}

static enum outcome leave(struct sweep *sweep)
{
	sweep->survey->returns = true;
	confirm_guess(sweep);
	return ENDED;
}

static enum outcome branch(struct sweep *sweep, struct run *run, uint32_t target)
{
	size_t at = index_of(sweep, target);
	uint8_t old;

	if (op_arm_frame_is_gone(run->tracker.frame))
		return leave(sweep);
	/* A compiler may put some blocks before the prologue. Those are left out. */
	sweep->may_tail_call |= at >= sweep->limit;
	if (at >= sweep->limit)
		return run->is_guess || sweep->open_guess ? CONTRADICTED : ENDED;
	old = sweep->survey->marks[at];
	if (old && !agrees(old, run->mark))
		return CONTRADICTED;
	if (!old)
		add_target(run, at, run->mark | OP_ARM_MARK_PENDING);
	else if (at < sweep->open_guess)
		confirm_guess(sweep);
	return ENDED;
}

static uint32_t case_at(const struct sweep *sweep, size_t table, size_t offset, unsigned int size)
{
	uint32_t place = sweep->start + 2 * table, word;

	if (size == 1)
		return place + 2 * sweep->bytes[2 * table + offset];
	if (size == 2)
		return place + 2 * half_at(sweep, table + offset / 2);
	word = word_at(sweep, table + offset / 2);
	/* An entry is an address, a distance from the table, or in ARM code a branch. */
	if (!(sweep->start & 1) && word >> 24 == 0xea)
		return place + offset + 8 + 4 * op_sign_extend(op_bits(word, 23, 0), 24);
	return index_of(sweep, word) < sweep->limit ? word : (place & ~1U) + word;
}

/* A switch's table does not tell its length. It ends at the first code that is known. */
static void follow_table(struct sweep *sweep, const struct run *run, size_t table, unsigned int size)
{
	const uint8_t *marks = sweep->survey->marks;
	size_t offset = 0, end = sweep->limit;

	for (unsigned int i = 0; i < run->target_count; i++) {
		if (run->targets[i].at >= table && run->targets[i].at < end)
			end = run->targets[i].at;
	}
	for (; 2 * table + offset + size <= 2 * end && !marks[table + offset / 2]; offset += size) {
		size_t at = index_of(sweep, case_at(sweep, table, offset, size));

		if (at >= sweep->limit || (at >= table && at <= table + offset / 2))
			break;
		set_mark(sweep, at, run->mark | OP_ARM_MARK_PENDING);
	}
	for (size_t at = table; 2 * at < 2 * table + offset; at++)
		set_mark(sweep, at, OP_ARM_DATA);
}

/* Any instruction that writes the pc, other than a pop or a direct branch. */
static enum outcome jump(struct sweep *sweep, struct run *run,
			 const struct op_arm_instruction *instruction)
{
	if (op_arm_frame_is_gone(run->tracker.frame))
		return leave(sweep);
	if (!op_arm_frame_has_link(run->tracker.frame) ||
	    (instruction->kind == OP_ARM_ADD && instruction->rn == OP_ARM_LR && run->table != run->at &&
	     run->table != run->at + 1))
		return CONTRADICTED;
	if (instruction->kind == OP_ARM_SWITCH) {
		follow_table(sweep, run, run->at, instruction->step);
	} else if (run->table >= run->at && run->table <= run->at + 2) {
		follow_table(sweep, run, run->table, 4);
	} else {
		/* A load is no computed goto: it is how a linker's stub jumps. */
		if (instruction->kind != OP_ARM_LOAD)
			sweep->goto_frame = run->mark;
		sweep->open_guess_jumps = true;
		sweep->may_tail_call = true;
	}
	return ENDED;
}

static enum outcome call(struct sweep *sweep, struct run *run)
{
	/* A function makes all its calls with one frame, or else has a frame pointer. */
	if (!op_arm_frame_has_link(run->tracker.frame) ||
	    (sweep->call_frame && run->mark != sweep->call_frame))
		return CONTRADICTED;
	sweep->survey->marks[run->at - 1] |= OP_ARM_MARK_CALL;
	sweep->call_frame = run->mark;
	confirm_guess(sweep);
	return CALLED;
}

static enum outcome change_frame(struct sweep *sweep, struct run *run,
				 const struct op_arm_instruction *instruction, bool returns)
{
	struct op_arm_tracker tracker = run->tracker;
	enum op_arm_change change = op_arm_track(&tracker, instruction);

	if (returns && !op_arm_frame_is_gone(tracker.frame))
		change = OP_ARM_WRONG_POP;
	sweep->has_doubt |= change == OP_ARM_WRONG_POP;
	sweep->lost_sp |= change == OP_ARM_LOST_SP;
	if (change != OP_ARM_TRACKED)
		return CONTRADICTED;
	if (returns)
		return leave(sweep);
	if (memcmp(&tracker.frame, &run->tracker.frame, sizeof(tracker.frame)) != 0) {
		run->in_conditional_epilogue = instruction->conditional;
		if (instruction->conditional)
			return GO_ON;
		run->mark = mark_for(sweep->survey, tracker.frame);
	}
	run->tracker = tracker;
	return run->mark ? GO_ON : CONTRADICTED;
}

static bool writes_pc(const struct op_arm_instruction *instruction)
{
	if (instruction->kind == OP_ARM_ADD || instruction->kind == OP_ARM_CLOBBER)
		return instruction->rd == OP_ARM_PC;
	if (instruction->kind == OP_ARM_LOAD)
		return instruction->count && instruction->list[instruction->count - 1] == OP_ARM_PC;
	return instruction->kind == OP_ARM_BRANCH || instruction->kind == OP_ARM_SWITCH;
}

/* Follows an instruction as if its condition were true. */
static enum outcome follow(struct sweep *sweep, struct run *run,
			   const struct op_arm_instruction *instruction)
{
	bool leaves = writes_pc(instruction);

	if (run->in_conditional_epilogue && instruction->conditional) {
		run->in_conditional_epilogue = !leaves;
		return GO_ON;
	}
	run->tracker.in_prologue &= !leaves && instruction->kind != OP_ARM_CALL;
	switch (instruction->kind) {
	case OP_ARM_OTHER:
		return GO_ON;
	case OP_ARM_INVALID:
		return ENDED;
	case OP_ARM_IF_THEN:
		/* IT blocks do not nest. A chain of them would outlast the run's spare targets. */
		run->conditionals = instruction->count;
		return instruction->conditional ? CONTRADICTED : GO_ON;
	case OP_ARM_CALL:
		return call(sweep, run);
	case OP_ARM_BRANCH:
		return branch(sweep, run, instruction->target);
	default:
		if (leaves && !(instruction->kind == OP_ARM_LOAD && instruction->rn == OP_ARM_SP))
			return jump(sweep, run, instruction);
		return change_frame(sweep, run, instruction, leaves);
	}
}

static void note_literal(const struct sweep *sweep, struct run *run, struct op_arm_literal literal)
{
	size_t at = index_of_data(sweep, literal.address);

	if (!literal.size)
		run->table = at;
	for (size_t end = at + literal.size / 2; at < end && at < sweep->limit; at++)
		add_target(run, at, OP_ARM_DATA);
}

/* @word is the instruction that ends at run->at, and @size its number of halfwords. */
static enum outcome decode_and_follow(struct sweep *sweep, struct run *run, uint32_t word,
				      unsigned int size)
{
	uint32_t place = sweep->start + 2 * (run->at - size);
	struct op_arm_instruction instruction;
	struct op_arm_literal literal;
	enum outcome outcome;

	op_arm_clear(&instruction);
	if (op_arm_find_literal(word, 2 * size, place, &literal))
		note_literal(sweep, run, literal);
	if (!(place & 1))
		op_arm_decode_word(&instruction, word, place);
	else if (size == 2)
		op_thumb_decode_wide(&instruction, word, place);
	else
		op_thumb_decode_narrow(&instruction, word, place);
	if (run->conditionals) {
		run->conditionals--;
		instruction.conditional = true;
	}
	outcome = follow(sweep, run, &instruction);
	if (outcome != CONTRADICTED && instruction.conditional)
		outcome = GO_ON;
	if (outcome != GO_ON || run->target_count < MAX_TARGETS - SPARE_TARGETS || run->conditionals)
		return outcome;
	return branch(sweep, run, place + 2 * size);
}

/* Picks out the ARM instructions that can involve sp or the pc. Most do not. */
static inline bool arm_word_matters(uint32_t word)
{
	return op_bits(word, 27, 25) == 5 || (word & 0xd0000) == 0xd0000 ||
	       (word & 0xd000) == 0xd000 || op_bits(word, 27, 20) == 0x7f;
}

static enum outcome follow_one(struct sweep *sweep, struct run *run)
{
	uint8_t *marks = sweep->survey->marks;
	uint8_t mark = run->in_conditional_epilogue ? OP_ARM_UNSURE : run->mark;
	bool is_thumb = sweep->start & 1;
	size_t at = run->at;
	uint32_t word;

	if (marks[at])
		return at < sweep->limit && agrees(marks[at], run->mark) ? ENDED : CONTRADICTED;
	word = half_at(sweep, at);
	marks[run->at++] = mark;
	if (is_thumb && !op_thumb_is_wide(word))
		return decode_and_follow(sweep, run, word, 1);
	if (marks[run->at])
		return CONTRADICTED;
	word = is_thumb ? word << 16 | half_at(sweep, at + 1) : word_at(sweep, at);
	marks[run->at++] = mark | OP_ARM_MARK_TAIL;
	if (is_thumb || sweep->survey->layout.fp || arm_word_matters(word))
		return decode_and_follow(sweep, run, word, 2);
	return GO_ON;
}

static enum outcome follow_run(struct sweep *sweep, struct run *run)
{
	bool skims = sweep->skims;
	enum outcome outcome = GO_ON;

	sweep->survey->marks[run->at] = OP_ARM_UNREACHED;
	while (outcome == GO_ON) {
		uint32_t target;

		switch (skims ? op_thumb_skim(sweep, run, &target) : SKIM_UNUSUAL) {
		case SKIM_CALL:
			return call(sweep, run);
		case SKIM_JUMP:
			return branch(sweep, run, target);
		default:
			outcome = follow_one(sweep, run);
			skims = sweep->skims && !run->conditionals && !run->in_conditional_epilogue;
		}
	}
	return outcome;
}

/* A mark at the limit stops every run, so op_thumb_skim() needs no test of it. */
static void set_limit(struct sweep *sweep, size_t limit)
{
	sweep->survey->marks[sweep->limit] = OP_ARM_UNREACHED;
	sweep->survey->marks[limit] = OP_ARM_DATA;
	sweep->limit = limit;
}

/* Ends the function where the open guess began. */
static void refute_guess(struct sweep *sweep)
{
	struct op_arm_survey *survey = sweep->survey;

	memset(survey->marks + sweep->open_guess, 0, survey->end - sweep->open_guess);
	survey->end = sweep->open_guess;
	set_limit(sweep, sweep->open_guess);
	confirm_guess(sweep);
}

static void undo_run(struct sweep *sweep, const struct run *run)
{
	struct op_arm_survey *survey = sweep->survey;

	memset(survey->marks + run->first, 0, run->at - run->first);
	/* An epilogue that fails after its pop may be that of a function with more of a prologue. */
	sweep->has_doubt |= !op_arm_frame_has_link(run->tracker.frame);
	if (sweep->open_guess && run->first >= sweep->open_guess) {
		refute_guess(sweep);
	} else if (!run->is_guess) {
		survey->marks[run->first] = OP_ARM_UNSURE;
		sweep->has_doubt = true;
	}
}

/* Follows a run from run->at, and keeps its marks unless it is contradicted. */
static enum outcome try_run(struct sweep *sweep, struct run *run)
{
	enum outcome outcome;

	begin_run(sweep, run, !sweep->survey->marks[run->at]);
	run->conditionals = 0;
	run->in_conditional_epilogue = false;
	sweep->pending -= !run->is_guess;
	run->target_count = 0;
	outcome = follow_run(sweep, run);
	if (outcome == CONTRADICTED)
		undo_run(sweep, run);
	else
		keep_run(sweep, run);
	return outcome;
}

/* Returns the first halfword from @at on that has a mark, or else the end. */
static size_t skip_unmarked(const struct op_arm_survey *survey, size_t at)
{
	while (at + 4 <= survey->end && !op_word_at(survey->marks + at))
		at += 4;
	while (at < survey->end && !survey->marks[at])
		at++;
	return at;
}

/* Follows runs from @at for as long as they end with calls. Returns where the sweep goes on. */
static size_t take_runs(struct sweep *sweep, size_t at, uint8_t mark)
{
	struct op_arm_survey *survey = sweep->survey;
	enum outcome outcome;
	struct run run;

	/* The targets are left unset, because clearing them would cost as much as a short run. */
	run.at = at;
	run.mark = mark;
	run.tracker.layout = &survey->layout;
	run.tracker.frame = survey->frames[mark];
	run.tracker.in_prologue = !at;
	do {
		run.tracker.sp_depth = run.tracker.frame.depth;
		run.tracker.knows_sp = run.tracker.frame.base == OP_ARM_SP;
		outcome = try_run(sweep, &run);
	} while (outcome == CALLED && !survey->marks[run.at]);
	return outcome == CONTRADICTED ? skip_unmarked(survey, run.first + 1) : run.at;
}

/* Skips the halfwords where no run can start, four at a time. @at is a multiple of four. */
static size_t skip_marked(const struct sweep *sweep, size_t at)
{
	const uint8_t *marks = sweep->survey->marks, *next = marks + at;
	const uint8_t *end = marks + (sweep->survey->end & ~(size_t)3);
	/* Subtracting 1 makes a gap, whose mark is 0, look pending. So one test finds both. */
	uint32_t gap_finder = sweep->goto_frame ? OP_ARM_FOUR_MARKS : 0;

	for (; next < end; next += 4) {
		uint32_t four = op_word_at(next);

		if ((four | (four - gap_finder)) & OP_ARM_FOUR_MARKS * OP_ARM_MARK_PENDING)
			break;
	}
	return next - marks;
}

static void sweep_from(struct sweep *sweep, size_t at)
{
	const struct op_arm_survey *survey = sweep->survey;
	const uint8_t *marks = survey->marks;
	size_t restart = SIZE_MAX;

	while (at < sweep->limit && at <= survey->end && (sweep->pending || sweep->goto_frame)) {
		uint8_t mark = marks[at] & OP_ARM_MARK_PENDING ? marks[at] & OP_ARM_MARK_VALUE :
			       marks[at] ? OP_ARM_UNREACHED : sweep->goto_frame;

		if (!mark) {
			at = at % 4 == 3 ? skip_marked(sweep, at + 1) : at + 1;
			continue;
		}
		sweep->restart = SIZE_MAX;
		at = take_runs(sweep, at, mark);
		if (sweep->restart < at && sweep->restart < restart)
			restart = sweep->restart;
	}
	sweep->restart = restart;
}

/* Returns false if the stack pointer was lost. */
static bool survey_with(const struct op_code *code, uint32_t place, unsigned int fp,
			struct op_arm_survey *survey)
{
	uint8_t *marks = scratch.marks;
	struct op_cursor bytes = op_code_instructions(code, place & ~1U);
	struct sweep sweep = {
		survey, bytes.at, place,
		.limit = bytes.left / 2 < OP_ARM_SURVEY_LIMIT ? bytes.left / 2 : OP_ARM_SURVEY_LIMIT,
		.skims = place & 1 && !fp,
	};

	memset(marks, 0, scratch.used);
	*survey = (struct op_arm_survey){ .layout.fp = fp, .frame_count = 1, .marks = marks };
	/* The recorder abandons a survey if the file turns out to be unreadable. */
	scratch.used = sizeof(scratch.marks);
	set_limit(&sweep, sweep.limit);
	set_mark(&sweep, 0, mark_for(survey, (struct op_arm_frame){ .base = OP_ARM_SP }) |
			    OP_ARM_MARK_PENDING);
	for (int pass = 0; pass < MAX_PASSES && sweep.restart != SIZE_MAX; pass++)
		sweep_from(&sweep, sweep.restart);
	if (sweep.open_guess && sweep.open_guess_jumps)
		refute_guess(&sweep);
	marks[sweep.limit] = OP_ARM_UNREACHED;
	scratch.used = survey->end;
	/* Data that looks like a prologue can lead into a leaf, which ends with a tail call. */
	if (!survey->returns && (sweep.has_doubt || (sweep.may_tail_call && !sweep.call_frame)))
		survey->end = 0;
	return !sweep.lost_sp;
}

static bool has_frame_pointer(const struct op_arm_survey *survey)
{
	for (unsigned int mark = 1; mark < survey->frame_count; mark++) {
		if (survey->frames[mark].base != OP_ARM_SP)
			return true;
	}
	return false;
}

void op_arm_survey(const struct op_code *code, uint32_t place, struct op_arm_survey *result)
{
	/* Most functions use the frame pointer's register for other things, so first ignore it. */
	if (survey_with(code, place, 0, result))
		return;
	survey_with(code, place, place & 1 ? OP_ARM_THUMB_FP : OP_ARM_FP, result);
	if (!result->end && has_frame_pointer(result))
		survey_with(code, place, 0, result);
}
