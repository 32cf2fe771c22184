/* SPDX-License-Identifier: GPL-2.0 */
/* A thread's registers in one of its frames, and the copy of its stack. */
#ifndef OPROFILE_COMMON_UNWIND_FRAME_STATE_H
#define OPROFILE_COMMON_UNWIND_FRAME_STATE_H

#include "tools/common/cursor.h"
#include "tools/common/unwind/machine.h"

/*
 * One more register number, for DWARF's canonical frame address (CFA): the stack
 * pointer as it was before the call. It has a value only while a rule is applied.
 */
#define OP_CFA	OP_REGISTERS

struct op_frame_state {
	const struct op_machine *machine;
	uint64_t registers[OP_REGISTERS + 1];
	uint32_t known;			/* a bit for each register that has a value */
	uint32_t ignored;		/* a bit for each that callers' frames need not know */
	uint64_t stack_start;		/* the address of the copy's first byte */
	struct op_cursor stack;
	bool overran;			/* a read went past the end of the copy */
};

static inline bool op_state_knows(const struct op_frame_state *state, unsigned int number)
{
	return state->known >> number & 1;
}

/* A frame cannot be unwound without its pc and its stack pointer. */
static inline bool op_state_has_frame(const struct op_frame_state *state)
{
	return op_state_knows(state, state->machine->pc) &&
	       op_state_knows(state, state->machine->sp);
}

/* Sums are done in 64 bits. This makes one wrap around as it would on the machine. */
static inline uint64_t op_wrap_to_word(const struct op_machine *machine, uint64_t value)
{
	return machine->word == 4 ? (uint32_t)value : value;
}

/* Reads a word of the stack. Returns false if @address is outside the copy. */
static inline bool op_state_read(struct op_frame_state *state, uint64_t address, uint64_t *word)
{
	struct op_cursor bytes = state->stack;

	op_take(&bytes, address - state->stack_start);
	*word = state->machine->word == 8 ? op_u64(&bytes) : op_u32(&bytes);
	if (bytes.failed && address >= state->stack_start)
		state->overran = true;
	return !bytes.failed;
}

#endif /* OPROFILE_COMMON_UNWIND_FRAME_STATE_H */
