// SPDX-License-Identifier: GPL-2.0
/* A hash table in which a new step replaces any other. As in the module, epochs void old steps. */
#include "tools/device/unwind/known_steps.h"

#define TABLE_BITS	10

/* The stack pointer rises by `size`. The others are loaded from that far below it, unless 0. */
static struct known_step {
	uint64_t place;
	uint32_t pid, epoch;
	uint16_t size, pc, fp, second_fp;
} table[1 << TABLE_BITS];

static struct known_step *slot_for(uint32_t pid, uint64_t place)
{
	return &table[((uint32_t)place + pid) * 0x9e3779b1 >> (32 - TABLE_BITS)];
}

/* Returns false unless the register @number stays, or is loaded from within the frame. */
static bool find_slot(const struct op_walk *walk, unsigned int number, int32_t size, uint16_t *below)
{
	const struct op_machine *machine = walk->state.machine;
	struct op_value value = walk->step->rule.values[number];

	*below = 0;
	if (op_value_is(value, OP_SUM, number, 0))
		return true;
	if (value.how != OP_LOAD || value.base != machine->sp || value.offset < 0 ||
	    value.offset > size - (int32_t)machine->word)
		return false;
	*below = size - value.offset;
	return true;
}

void known_steps_add(const struct op_walk *walk, const struct lesson *lesson)
{
	const struct op_machine *machine = walk->state.machine;
	struct op_value sp = walk->step->rule.values[machine->sp];
	struct known_step step = { walk->pc, lesson->pid, lesson->epoch, .size = sp.offset };

	if (walk->step->kind == OP_STEP_RULE && walk->is_return_address &&
	    op_value_is(sp, OP_SUM, machine->sp, step.size) &&
	    find_slot(walk, machine->pc, step.size, &step.pc) && step.pc &&
	    find_slot(walk, machine->fp, step.size, &step.fp) &&
	    (!machine->second_fp || find_slot(walk, machine->second_fp, step.size, &step.second_fp)))
		*slot_for(step.pid, step.place) = step;
}

static inline uint64_t word_at(const uint8_t *at, bool is_wide)
{
	uint32_t narrow;
	uint64_t wide;

	if (is_wide) {
		memcpy(&wide, at, sizeof(wide));
		return wide;
	}
	memcpy(&narrow, at, sizeof(narrow));
	return narrow;
}

size_t known_steps_take(struct op_frame_state *state, const struct lesson *lesson, uint64_t stop,
			__u64 *pcs, size_t room)
{
	const struct op_machine *machine = state->machine;
	uint64_t *registers = state->registers, pc = registers[machine->pc];
	const uint8_t *top, *end = state->stack.at + state->stack.left, *fp = NULL, *second_fp = NULL;
	bool is_wide = machine->word == sizeof(pc);
	size_t count = 0;

	if (registers[machine->sp] - state->stack_start > state->stack.left)
		return 0;
	top = state->stack.at + (registers[machine->sp] - state->stack_start);
	while (count < room && pc != stop) {
		const struct known_step *step = slot_for(lesson->pid, pc);

		if (step->place != pc || step->epoch != lesson->epoch || step->pid != lesson->pid ||
		    !step->size || step->size > end - top)
			break;
		pcs[count++] = pc;
		top += step->size;
		pc = word_at(top - step->pc, is_wide);
		if (machine->address_widths)
			pc &= (1ULL << machine->address_widths[0]) - 1;
		fp = step->fp ? top - step->fp : fp;
		second_fp = step->second_fp ? top - step->second_fp : second_fp;
	}
	registers[machine->pc] = pc;
	registers[machine->sp] = state->stack_start + (top - state->stack.at);
	if (fp) {
		registers[machine->fp] = word_at(fp, is_wide);
		state->known |= 1U << machine->fp;
	}
	if (second_fp) {
		registers[machine->second_fp] = word_at(second_fp, is_wide);
		state->known |= 1U << machine->second_fp;
	}
	return count;
}
