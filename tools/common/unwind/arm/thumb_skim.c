// SPDX-License-Identifier: GPL-2.0
/*
 * The survey's quick way through Thumb code, which is most of the recorder's work in learning it.
 * Nearly all instructions leave sp and the pc alone, or are plain branches, calls and loads of
 * literals. Those are recognised here by a few bits. Any other is left to the full decoder.
 */
#include "tools/common/unwind/arm/arm_sweep.h"

/* A wide branch with neither of these bits is conditional. */
#define CALL_BIT	0x4000
#define JUMP_BIT	0x1000

/* What the first byte of an instruction tells. */
enum group {
	PLAIN,		/* it involves neither sp nor the pc */
	HIGH_REGISTERS, LITERAL, COMPARE_AND_BRANCH, IF_THEN, CONDITIONAL_BRANCH, JUMP, UNUSUAL,
	WIDE,
};

static const uint8_t groups[256] = {
	[0x44 ... 0x47] = HIGH_REGISTERS,
	[0x48 ... 0x4f] = LITERAL,
	[0xa0 ... 0xa7] = UNUSUAL,		/* adr */
	[0xb0] = UNUSUAL,			/* add sp, sub sp */
	[0xb1] = COMPARE_AND_BRANCH, [0xb3] = COMPARE_AND_BRANCH,
	[0xb4 ... 0xb8] = UNUSUAL,		/* push */
	[0xb9] = COMPARE_AND_BRANCH, [0xbb] = COMPARE_AND_BRANCH,
	[0xbc ... 0xbe] = UNUSUAL,		/* pop */
	[0xbf] = IF_THEN,
	[0xd0 ... 0xdd] = CONDITIONAL_BRANCH,
	[0xde ... 0xdf] = UNUSUAL,
	[0xe0 ... 0xe7] = JUMP,
	[0xe8 ... 0xff] = WIDE,
};

/* A sum or a move of high registers matters only if it writes sp or the pc; bx and blx always. */
static inline bool is_plain_with_high_registers(uint32_t half)
{
	return half >> 8 != 0x47 && (half & 0x85) != 0x85;
}

static inline bool is_plain_wide(uint32_t word)
{
	/* Branches, and arithmetic with a constant, which has to write sp or be an adr to matter. */
	if (word >> 27 == 0x1e)
		return !(word & 0x8000) && (word & 0xf00) != 0xd00 && word >> 16 != 0xf20f;
	if (word >> 25 == 0x75)						/* arithmetic on registers */
		return (word & 0xf00) != 0xd00;
	if (word >> 24 == 0xfa || word >> 24 == 0xfb)			/* shifts, products */
		return true;
	/* A single or a double transfer with no write-back does not move its base. */
	if ((word >> 25 == 0x7c && word & 1 << 23) || (word & 0xff600000) == 0xe9400000)
		return (word & 0xf0000) != 0xf0000 && (word & 0xd000) != 0xd000 &&
		       (word >> 25 == 0x7c || (word & 0xf00) != 0xf00);
	return (word & 0xd0000) != 0xd0000 && (word & 0xd000) != 0xd000;
}

static inline uint32_t wide_at(const uint8_t *bytes)
{
	return op_half_at(bytes) << 16 | op_half_at(bytes + 2);
}

/* An IT block of plain instructions is itself plain. @left halfwords can be read at @bytes. */
static bool is_plain_block(const uint8_t *bytes, size_t left)
{
	unsigned int count = 4 - __builtin_ctz(bytes[0] | 0x10);

	if (left <= 2 * count)
		return false;
	for (bytes += 2; count--; bytes += groups[bytes[1]] == WIDE ? 4 : 2) {
		enum group group = groups[bytes[1]];

		if (group != PLAIN && !(group == WIDE && is_plain_wide(wide_at(bytes))) &&
		    !(group == HIGH_REGISTERS && is_plain_with_high_registers(op_half_at(bytes))))
			return false;
	}
	return true;
}

static inline bool has_room(const struct run *run)
{
	return run->target_count < MAX_TARGETS - SPARE_TARGETS;
}

/*
 * Notes a conditional branch, unless it leaves the function, contradicts or confirms a guess.
 * With no register saved it may be a tail call, which the full decoder has to judge.
 */
static inline bool note_branch(const struct sweep *sweep, struct run *run, size_t target)
{
	uint8_t old;

	if (target >= sweep->limit || !has_room(run) || !run->tracker.frame.saved)
		return false;
	old = sweep->survey->marks[target];
	if (!old)
		add_target(run, target, run->mark | OP_ARM_MARK_PENDING);
	return !old || (agrees(old, run->mark) && target >= sweep->open_guess);
}

/* The instruction at @at loads the word that lies @words after its aligned pc. */
static inline bool note_literal(const struct sweep *sweep, struct run *run, size_t at, size_t words)
{
	size_t literal = at + 2 - (sweep->start / 2 + at) % 2 + 2 * words;

	if (literal + 1 >= sweep->limit || !has_room(run))
		return false;
	add_target(run, literal, OP_ARM_DATA);
	add_target(run, literal + 1, OP_ARM_DATA);
	return true;
}

/* This and skim_wide() return whether the run simply goes on after the instruction. */
static bool skim_narrow(const struct sweep *sweep, struct run *run, size_t at, const uint8_t *bytes,
			enum group group)
{
	uint32_t half = op_half_at(bytes);

	if (group == HIGH_REGISTERS)
		return is_plain_with_high_registers(half);
	if (group == CONDITIONAL_BRANCH)
		return note_branch(sweep, run, at + 2 + (int8_t)bytes[0]);
	if (group == LITERAL)
		return note_literal(sweep, run, at, bytes[0]);
	if (group == COMPARE_AND_BRANCH)
		return note_branch(sweep, run, at + 2 + (op_bits(half, 9, 9) << 5 | op_bits(half, 7, 3)));
	return group == IF_THEN && is_plain_block(bytes, sweep->limit - at);
}

static inline bool is_branch(uint32_t word)
{
	return word & 0x8000 && word >> 27 == 0x1e;
}

static inline bool skim_wide(const struct sweep *sweep, struct run *run, size_t at, uint32_t word)
{
	if (is_branch(word))
		return !(word & (CALL_BIT | JUMP_BIT)) && op_bits(word, 25, 23) != 7 &&
		       note_branch(sweep, run, at + 2 + op_thumb_conditional_distance(word));
	return is_plain_wide(word) ||
	       ((word & 0xffff0003) == 0xf8df0000 && op_bits(word, 15, 12) < OP_ARM_SP &&
		note_literal(sweep, run, at, op_bits(word, 11, 2)));
}

static inline bool is_call_by_register(uint32_t half)
{
	return (half & 0xff87) == 0x4780;
}

/* The place that lies @distance halfwords from the pc of the instruction at @at. */
static inline uint32_t place_after(const struct sweep *sweep, size_t at, int32_t distance)
{
	return sweep->start + 2 * (at + 2 + distance);
}

/*
 * A call with the frame of the earlier ones ends just before @at. Keeps the run, and begins the
 * next one there. Returns false if that code is known already.
 */
static inline bool pass_call(struct sweep *sweep, struct run *run, size_t at)
{
	run->at = at;
	confirm_guess(sweep);
	keep_run(sweep, run);
	if (sweep->survey->marks[at])
		return false;
	begin_run(sweep, run, true);
	return true;
}

/* Marks the instruction at run->at, if it is a call or an unconditional jump. */
static enum skim_end skim_last(const struct sweep *sweep, struct run *run, uint32_t *target)
{
	uint8_t *marks = sweep->survey->marks + run->at;
	const uint8_t *bytes = sweep->bytes + 2 * run->at;
	uint32_t half = op_half_at(bytes), word;

	if (groups[bytes[1]] == JUMP || is_call_by_register(half)) {
		*target = place_after(sweep, run->at++, op_sign_extend(op_bits(half, 10, 0), 11));
		marks[0] = run->mark;
		return is_call_by_register(half) ? SKIM_CALL : SKIM_JUMP;
	}
	if (groups[bytes[1]] != WIDE || marks[1])
		return SKIM_UNUSUAL;
	word = wide_at(bytes);
	if (!is_branch(word) || !(word & (CALL_BIT | JUMP_BIT)))
		return SKIM_UNUSUAL;
	*target = place_after(sweep, run->at, op_thumb_long_distance(word));
	marks[0] = run->mark;
	marks[1] = run->mark | OP_ARM_MARK_TAIL;
	run->at += 2;
	return word & CALL_BIT ? SKIM_CALL : SKIM_JUMP;
}

enum skim_end op_thumb_skim(struct sweep *sweep, struct run *run, uint32_t *target)
{
	uint8_t *marks = sweep->survey->marks, *next = marks + run->at, mark = run->mark;
	const uint8_t *bytes = sweep->bytes + 2 * run->at;

	while (!*next) {
		enum group group = groups[bytes[1]];
		uint32_t word;

		if (__builtin_expect(group == PLAIN, 1) ||
		    (group < JUMP && skim_narrow(sweep, run, next - marks, bytes, group))) {
			*next++ = mark;
			bytes += 2;
			continue;
		}
		if (group != WIDE || next[1])
			break;
		word = wide_at(bytes);
		if (is_branch(word) && word & CALL_BIT && mark == sweep->call_frame) {
			*next++ = mark;
			*next++ = mark | OP_ARM_MARK_TAIL | OP_ARM_MARK_CALL;
			if (!pass_call(sweep, run, next - marks))
				return SKIM_CALL;
		} else if (skim_wide(sweep, run, next - marks, word)) {
			*next++ = mark;
			*next++ = mark | OP_ARM_MARK_TAIL;
		} else {
			break;
		}
		bytes += 4;
	}
	run->at = next - marks;
	return *next ? SKIM_UNUSUAL : skim_last(sweep, run, target);
}
